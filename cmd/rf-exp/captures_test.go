package main

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
)

// realCaptures returns the folder of other people's recordings, which is not part of the project.
func realCaptures(t *testing.T) string {
	folder := fromRoot("../shared/captures")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("there are no real recordings in ../shared/captures")
	}
	t.Parallel()
	return folder
}

// manifest lists the real files, each by its columns' names.
func manifest(t *testing.T, captures string) (rows []map[string]string) {
	text, err := os.ReadFile(captures + "/MANIFEST.tsv")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range lines[1:] {
		row, cells := map[string]string{}, strings.Split(line, "\t")
		for i, name := range strings.Split(lines[0], "\t")[:len(cells)] {
			row[name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// rawFlags describe a real file that does not describe itself.
func rawFlags(row map[string]string) []string {
	if strings.Contains(row["file"], "sigmf") || !strings.HasPrefix(row["dtype"], "c") {
		return nil
	}
	return []string{"--format", row["dtype"]}
}

func (w workspace) inspect(args ...string) []results.Inspected {
	w.Helper()
	text, _ := w.run(append([]string{"inspect", "--json"}, args...)...)
	var found struct{ Recordings []results.Inspected }
	w.decode([]byte(text), &found)
	return found.Recordings
}

func TestEveryRealFileOpensAsItsManifestSays(t *testing.T) {
	captures, w := realCaptures(t), newWorkspace(t)
	for _, row := range manifest(t, captures) {
		if strings.HasSuffix(row["file"], "schema.json") {
			continue
		}
		r, rms := w.inspect(append(rawFlags(row), captures+"/"+row["file"])...)[0], 0.0
		if samples := row["n_samples"]; samples != "-" && samples != fmt.Sprint(r.Samples) {
			t.Errorf("%s has %d samples, want %s", row["file"], r.Samples, samples)
		}
		if _, err := fmt.Sscanf(row["measured"], "rms %g", &rms); err == nil && math.Abs(*r.RMS/rms-1) > 0.005 {
			t.Errorf("%s has an RMS of %g, want %g", row["file"], *r.RMS, rms)
		}
		want := ""
		if strings.Contains(row["file"], "WiFi_air") {
			want = "the sha512 of its data is"
		} else if r.Samples == 0 {
			want = "it is metadata with no data file"
		}
		if got := strings.Join(r.Faults, ";"); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s has the faults %q, want %q", row["file"], got, want)
		}
	}
	w.mustContain(fmt.Sprint(w.inspect(captures + "/powder")[0]), "7.69e+06", "day=1, protocol=4G, set=1, transmitter=bes")
}

func TestTrainOnRealRecordings(t *testing.T) {
	captures, w := realCaptures(t), newWorkspace(t)
	w.write("real.cue", fmt.Appendf(nil, `
_dir: %q
source: {use: "files", recordings: [
	{path: _dir + "/lte/*hackrf*.bin", format: "ci8", sampleRateHz: 19.2e6, labels: protocol: "4G"},
	{path: _dir + "/powder"},
	{path: _dir + "/nr/matlab5g_5MHz_scs15.cf32", sampleRateHz: 7.68e6, labels: protocol: "5G NR"},
	{path: _dir + "/nr/srsran_pci1_rb25_slots0-9.cf32", sampleRateHz: 5.76e6, labels: protocol: "5G NR"},
	{path: _dir + "/nr/*.sigmf-meta", sampleRateHz: 31.25e6, labels: protocol: "5G NR"},
	{path: _dir + "/wifi/openofdm_*.dat", format: "ci16", sampleRateHz: 20e6, labels: protocol: "802.11"},
	{path: _dir + "/wifi/*.sigmf-data", ignoreHash: ["WiFi_air_*"], labels: protocol: "802.11"},
]}
windows: {length: 256, count: 600, sampleRateHz: 7.68e6}
features: [{use: "normalize"}, {use: "iq-mag-phase"}]
task: use: "protocol"
model: use: "paper-cnn"
train: {epochs: 2, batch: 64}
`, captures))
	tables, _ := w.run("run", "real.cue")
	w.mustContain(tables, "paper-cnn on the test set (split by recording)", "5G NR", "360 train, 120 validation, 120 test")
}
