package main

import (
	"fmt"
	"math"
	"os"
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

func TestInspectRealRecordings(t *testing.T) {
	captures, w := realCaptures(t), newWorkspace(t)
	for _, c := range []struct {
		path, format, labels string
		samples              int64
		rateHz, rms          float64
	}{
		{"powder", "", "day=1, protocol=4G, set=1, transmitter=bes", 262144, 7.69e6, 0.00396},
		{"lte/f796_s19.2_bw20_0.08s_hackrf.bin", "ci8", "", 1536000, 0, 0.527},
		{"lte/f806_s1.92_bw1.2_0.08s_rtlsdr.bin", "cu8", "", 153600, 0, 0.672},
		{"lte/adi_LTE5.cf32", "", "", 76800, 0, 0.269},
		{"wifi/openofdm_conducted_11a_6mbps.dat", "ci16", "", 52000, 0, 0.224},
		{"wifi/WiFi_air_X310_3123D52_14ft_run1.sigmf-meta", "", "", 131072, 5e6, 0.0044},
		{"nr/ni_x410_tdd_tm3.1_cabled.sigmf-data", "", "", 312500, 250e6, 0.0279},
	} {
		text, _ := w.run("inspect", captures+"/"+c.path, "--json", "--format="+c.format)
		var found struct{ Recordings []results.Inspected }
		w.decode([]byte(text), &found)
		if r := found.Recordings[0]; r.Samples != c.samples || r.SampleRateHz != c.rateHz || r.Labels.String() != c.labels || math.Abs(*r.RMS/c.rms-1) > 0.005 {
			t.Errorf("%s: got %s", c.path, text)
		}
	}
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
	{path: _dir + "/wifi/*.sigmf-data", labels: protocol: "802.11"},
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
