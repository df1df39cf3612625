package main

import (
	"bufio"
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
)

var smallRun = []string{
	"run", fromRoot("experiments/joint.cue"), "--out", "out", "--set", "source.sets=1",
	"--set", "windows={length: 128, count: 1500}", "--set", "train={epochs: 12, batch: 100}",
}

// stopAt runs rf-exp, signals it when a line of its progress holds cue, and returns its exit status.
func (w workspace) stopAt(cue string, signal os.Signal, args ...string) int {
	command := w.command(args...)
	progress, _ := command.StderrPipe()
	if err := command.Start(); err != nil {
		w.Fatal(err)
	}
	for lines, sent := bufio.NewScanner(progress), false; lines.Scan(); {
		if !sent && strings.Contains(lines.Text(), cue) {
			sent = command.Process.Signal(signal) == nil
		}
	}
	_ = command.Wait()
	return command.ProcessState.ExitCode()
}

func TestResultsAreTheSameBytes(t *testing.T) {
	t.Parallel()
	first := newWorkspace(t, "GOMAXPROCS=1")
	first.run(smallRun...)
	want := first.read("out/results.json")
	for _, unwanted := range []string{first.dir, "joint.cue", "seconds"} {
		if bytes.Contains(want, []byte(unwanted)) {
			t.Errorf("results.json holds %q", unwanted)
		}
	}

	for _, threads := range []string{"GOMAXPROCS=2", "GOMAXPROCS=5"} {
		w := newWorkspace(t, threads)
		if w.run(smallRun...); !bytes.Equal(w.read("out/results.json"), want) {
			t.Errorf("the results differ at %s", threads)
		}
	}

	w := newWorkspace(t)
	if status := w.stopAt("epoch 2/", os.Interrupt, smallRun...); status != exitInterrupted {
		t.Errorf("Ctrl-C gave exit status %d", status)
	}
	w.stopAt(": epoch ", os.Kill, smallRun...)
	_, progress := w.run(smallRun...)
	w.mustContain(progress, "resuming after epoch")
	if !bytes.Equal(w.read("out/results.json"), want) || !bytes.Equal(w.read("out/models/0/weights"), first.read("out/models/0/weights")) {
		t.Error("the results or the weights differ after a resume")
	}

	w.run(append(slices.Clone(smallRun), "--set", "seed=2")...)
	if w.results("out").Runs[0].Epochs[0].TrainLoss == first.results("out").Runs[0].Epochs[0].TrainLoss {
		t.Error("another seed gave the same loss")
	}
}
