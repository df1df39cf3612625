package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const packedStudy = `
source: {use: "files", recordings: [{path: "data"}]}
windows: {length: 64, count: 120}
task: use:  "protocol"
model: use: "baseline-cnn"
train: {epochs: 2, batch: 32}
search: {method: "random", trials: 2, space: model: rate: [0.01, 0.001]}
`

// studied returns a workspace with recordings in data and their results in out.
func studied(t *testing.T) workspace {
	w := newWorkspace(t)
	w.write("study.cue", []byte(packedStudy))
	w.run("capture", "study.cue", "--set", `source={use: "simulation", preset: "tgax", waveforms: 3, samples: 1024}`, "--out", "data")
	w.run("run", "study.cue", "--out", "out")
	return w
}

// fails demands exit status 1, with some words on standard error.
func (w workspace) fails(want string, args ...string) {
	w.Helper()
	command := w.command(args...)
	out, _ := command.CombinedOutput()
	if w.mustContain(string(out), want); command.ProcessState.ExitCode() != exitFailed {
		w.Errorf("rf-exp %s gave exit status %d", strings.Join(args, " "), command.ProcessState.ExitCode())
	}
}

func TestAPackageVerifiesElsewhere(t *testing.T) {
	t.Parallel()
	author, twin, reader := studied(t), studied(t), newWorkspace(t)
	author.run("pack", "out")
	twin.run("pack", "out")
	packed := author.read("out.tar.gz")
	if !bytes.Equal(packed, twin.read("out.tar.gz")) {
		t.Error("the same study, run in two folders, packs to other bytes")
	}
	plain, _ := gzip.NewReader(bytes.NewReader(packed))
	content, _ := io.ReadAll(plain)
	if bytes.Contains(content, []byte(filepath.Base(filepath.Dir(author.dir)))) || bytes.Contains(content, author.read("data/4G-0.sigmf-data")[:64]) {
		t.Error("the package holds its author's folder, or a recording")
	}

	reader.write("p.tar.gz", packed)
	reader.fails("with --data", "verify", "p.tar.gz")
	verdict, _ := reader.run("verify", "p.tar.gz", "--data", filepath.Join(twin.dir, "data"))
	reader.mustContain(verdict, "the same bytes")

	author.run("pack", "out", "--recordings", "--out", filepath.Join(reader.dir, "whole.tar.gz"))
	verdict, _ = reader.run("verify", "whole.tar.gz", "--quick")
	reader.mustContain(verdict, "exactly the stored scores")
	if reader.env = append(reader.env, "RF_EXP_KERNEL=go"); !strings.Contains(verdict, "kernel path go") {
		verdict, _ = reader.run("verify", "whole.tar.gz")
		reader.mustContain(verdict, "within a tolerance")
	}
}

func TestVerifyCatchesAnEdit(t *testing.T) {
	t.Parallel()
	w := studied(t)
	replacing := func(old, edited string) func([]byte) []byte {
		return func(content []byte) []byte { return bytes.Replace(content, []byte(old), []byte(edited), 1) }
	}
	flipping := func(content []byte) []byte {
		content = bytes.Clone(content)
		content[len(content)-4] ^= 1
		return content
	}
	for _, c := range []struct {
		file, want string
		edit       func([]byte) []byte
	}{
		{"out/results.json", "runs[0].test.classes[0].support", replacing(`"support": `, `"support": 1`)},
		{"out/results.json", "runs[0].epochs[0].train_loss", replacing(`"epochs": [`, `"epochs": [{"train_loss": 7},`)},
		{"out/tables.txt", "tables.txt", replacing("0.", "1.")},
		{"out/models/0/weights", "weights", flipping},
		{"out/models/0/model.json", "classes[0]", replacing(`"4G"`, `"3G"`)},
		{"data/4G-0.sigmf-data", "4G-0.sigmf-data", flipping},
		{"data/4G-0.sigmf-meta", "4G-0", replacing(`"waveform": "`, `"waveform": "x`)},
	} {
		before := w.read(c.file)
		w.write(c.file, c.edit(before))
		w.fails(c.want, "verify", "out")
		w.write(c.file, before)
	}
	if err := os.Rename(filepath.Join(w.dir, "data"), filepath.Join(w.dir, "moved")); err != nil {
		t.Fatal(err)
	}
	w.run("verify", "out", "--quick", "--data", "moved")
}
