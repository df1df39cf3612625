package main

import (
	"bufio"
	"bytes"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
)

func TestAFileThatChangesIsNeverServedFromTheCache(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.trainTones()
	before, file := w.results("out").Runs[0].DataSHA256, filepath.Join(w.dir, "data/high-0.cf32")
	info, _ := os.Stat(file)
	w.write("data/high-0.cf32", toneBursts(77, 0.1, 0.05, 200_000))
	_ = os.Chtimes(file, info.ModTime(), info.ModTime())
	if _, progress := w.run("run", "tones.cue", "--out", "out"); strings.Contains(progress, "from the cache") || w.results("out").Runs[0].DataSHA256 == before {
		t.Errorf("an edit that kept the size and the time went unseen:\n%s", progress)
	}

	command := w.command("run", "tones.cue", "--out", "shrunk", "--set", "train.epochs=100000")
	progress, _ := command.StderrPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	var last string
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if last = lines.Text(); strings.Contains(last, "epoch 1/") {
			_ = os.Truncate(file, 8)
		}
	}
	if _ = command.Wait(); command.ProcessState.ExitCode() != exitFailed || !strings.Contains(last, file) {
		t.Errorf("a file that shrank gave status %d, and %q", command.ProcessState.ExitCode(), last)
	}
}

func TestALossThatGoesToNaNPrintsNoTable(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	command := w.command(append(slices.Clone(smallRun), "--set", `model={use: "paper-cnn", optimizer: "sgd", rate: 1e30}`)...)
	tables, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); !ok || failed.ExitCode() != exitFailed || len(tables) > 0 || !bytes.Contains(failed.Stderr, []byte("NaN")) {
		t.Errorf("got %v, and %s", err, tables)
	}
}

// TestWhatFormat1StoredStillOpens reads files that must never be made again.
func TestWhatFormat1StoredStillOpens(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	if err := os.CopyFS(w.dir, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	if r := w.inspect("capture")[0]; r.Samples != 256 || !r.Simulated || len(r.Faults) > 0 || r.Labels["protocol"] != "4G" {
		t.Errorf("the capture is %+v", r)
	}
	var want results.Prediction
	w.decode(w.read("predicted.json"), &want)
	if got := w.predict("results", "capture").Recordings[0]; got.Class != want.Recordings[0].Class || math.Abs(got.Confidence-want.Recordings[0].Confidence) > 1e-4 {
		t.Errorf("got %+v, want %+v", got, want.Recordings[0])
	}
	w.run("compare", "results", "results")
	w.run("pack", "results")
	verdict, _ := w.run("verify", "package.tar.gz", "--quick")
	w.mustContain(verdict, "Verified")
}
