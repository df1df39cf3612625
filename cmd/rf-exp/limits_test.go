package main

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// pastLimits writes a case for each limit, and gives the arguments that meet it, by what the refusal must say.
func (w workspace) pastLimits() map[string][]string {
	const sound = `source: use: "simulation", task: use: "joint", model: use: "cnn"` + "\n"
	vet := func(name, more string) []string {
		w.write(name, []byte("import \"list\"\n_unused: list.Sum([])\n"+sound+more))
		return []string{"vet", name}
	}
	inspect := func(name string, content []byte, size int64) []string {
		w.write(name, content)
		_ = os.Truncate(filepath.Join(w.dir, name), max(size, int64(len(content))))
		return []string{"inspect", name}
	}
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	member, _ := archive.CreateRaw(&zip.FileHeader{Name: "x.npy", Method: zip.Deflate, CompressedSize64: 1, UncompressedSize64: 1 << 40})
	_, _ = member.Write([]byte{0})
	_ = archive.Close()
	return map[string][]string{
		"4.0 MiB on spec size":       vet("long.cue", strings.Repeat("// a comment\n", 400_000)),
		"on evaluation ":             vet("range.cue", "seed: len(list.Range(0, 1e12, 1))"),
		"limit of 64 feature steps":  vet("steps.cue", `features: list.Repeat([{use: "normalize"}], 65)`),
		"100000":                     vet("sweep.cue", "sweep: grid: {seed: list.Range(0, 1000, 1), train: epochs: list.Range(1, 1000, 1)}"),
		"on model memory":            vet("model.cue", "model: layers: [{dense: units: 1000000}, {dense: units: 1000000}]"),
		"on batch memory":            vet("batch.cue", "source: samples: 1000000000, windows: length: 16777216"),
		"on metadata size":           inspect("a.sigmf-meta", nil, 1<<33),
		"limit on archive expansion": inspect("a.npz", bomb.Bytes(), 0),
	}
}

func TestEachLimitIsNamed(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	for want, args := range w.pastLimits() {
		command := w.command(args...)
		said, _ := command.CombinedOutput()
		if w.mustContain(strings.ReplaceAll(string(said), ",", ""), want); command.ProcessState.ExitCode() != exitUsage {
			t.Errorf("%v: the exit status is %d", args, command.ProcessState.ExitCode())
		}
	}
}
