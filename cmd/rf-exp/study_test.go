package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
)

// tinySearch has draws that cannot be built (a pool of 200), and draws that diverge (a rate of 1e20).
const tinySearch = `
source: {use: "simulation", preset: "tgax", waveforms: 10, samples: 2048, snrDB: 20}
windows: {length: 128, count: 480}
split: by: "waveform"
features: [{use: "multi-stream"}, {use: "normalize"}]
task: use: "protocol"
model: use: "hyper-cnn"
train: {epochs: 9, batch: 32, patience: 2}
search: space: {
	"features[0]": {streams: {min: 1, max: 6}, length: [64, 128]}
	model: {
		blocks: {count: [1, 2], each: {filters: [8, 16], size: [4, 9], dropout: [0, 0.15], pool: [3, 4, 200], stride: 3}}
		dense: {count: [1], each: {units: 10, dropout: 0}}
		rate: [0.01, 0.001, 0.003, 1e20]
	}
	train: {earlyStopping: [true, false], shuffle: [true, false]}
}
`

func TestASearchGivesTheSameBytesHoweverItRuns(t *testing.T) {
	t.Parallel()
	study := []byte(tinySearch + `
sweep: grid: source: snrDB: [10, 20]
tests: grid: source: snrDB: [10, 20]
controls: [{name: "raw", set: "features[1].method": "none"}]`)
	study = bytes.Replace(study, []byte(", snrDB: 20}"), []byte("}"), 1)
	run := []string{"run", "study.cue", "--out", "out", "--jobs"}
	first := newWorkspace(t)
	first.write("study.cue", study)
	tables, _ := first.run(append(run, "1")...)
	first.mustContain(tables, "The winner at source.snrDB=10", "model.blocks (count)", "in training (rows) and in the test (columns): raw", "winner on its neighbours")

	w := newWorkspace(t)
	w.write("study.cue", study)
	w.stopAt("trial 10,", os.Kill, append(run, "2")...)
	w.stopAt("trial 15,", os.Kill, append(run, "1")...)
	if w.run(append(run, "2")...); !bytes.Equal(w.read("out/results.json"), first.read("out/results.json")) {
		t.Error("the results differ at --jobs 2, after two kills")
	}
	if _, progress := w.run(append(run, "1")...); strings.Contains(progress, "epoch") {
		t.Errorf("a finished study trained again:\n%s", progress)
	}

	found := first.results("out")
	trials := slices.Concat(found.Searches[0].Trials, found.Searches[1].Trials)
	redrawn := slices.ContainsFunc(trials, func(trial results.Trial) bool { return trial.Redraws > 0 })
	diverged := slices.ContainsFunc(trials, func(trial results.Trial) bool { return trial.Last().Validation == nil })
	if len(trials) != 2*17 || len(found.Runs) != 4 || !redrawn || !diverged {
		t.Errorf("%d trials and %d runs; redrawn %t, diverged %t", len(trials), len(found.Runs), redrawn, diverged)
	}

	// The winner's spec runs by itself, from an empty cache, to the same network.
	alone := newWorkspace(t)
	alone.write("winner.cue", first.read("out/searches/1/winner.cue"))
	alone.run("run", "winner.cue", "--out", "out")
	if !bytes.Equal(alone.read("out/models/0/weights"), first.read("out/models/2/weights")) || !reflect.DeepEqual(alone.results("out").Runs[0].Test, found.Runs[2].Test) {
		t.Error("the winner's spec gives another network than the search did")
	}
}

func TestTheTestSetsLabelsSteerNothing(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("search.cue", []byte(tinySearch))
	w.run("capture", "search.cue", "--out", "data")
	search := func(heldOut4G, heldOut5G string) results.Results {
		groups := fmt.Sprintf(`{path: "data/*-[0-6].sigmf-data", labels: held: "no"}, {path: "data/WiFi-[7-9].sigmf-data", labels: held: "yes"},
			{path: "data/4G-[7-9].sigmf-data", labels: {held: "yes", protocol: %q}}, {path: "data/5G-[7-9].sigmf-data", labels: {held: "yes", protocol: %q}}`, heldOut4G, heldOut5G)
		w.run("run", "search.cue", "--out", "out", "--set", `source={use: "files", recordings: [`+groups+`]}`, "--set", "split.holdOut.held=yes")
		return w.results("out")
	}
	right, swapped := search("4G", "5G NR"), search("5G NR", "4G")
	if !reflect.DeepEqual(right.Searches, swapped.Searches) {
		t.Error("the trials or the winner changed with the test set's labels")
	}
	if right.Runs[0].DataSHA256 == swapped.Runs[0].DataSHA256 || reflect.DeepEqual(right.Runs[0].Test.Confusion, swapped.Runs[0].Test.Confusion) {
		t.Error("the swap did not reach the test set")
	}
}

func TestRepeatsKeepTheDataUnlessAsked(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("sweep.cue", []byte(strings.Split(tinySearch, "search:")[0]+"sweep: repeats: 3"))
	run := []string{"run", "sweep.cue", "--out", "out", "--set", "model.use=baseline-cnn", "--set", "train.epochs=1"}
	tables, _ := w.run(run...)
	runs := w.results("out").Runs
	a, b, c := runs[0].Test.Accuracy, runs[1].Test.Accuracy, runs[2].Test.Accuracy
	mean := (a + b + c) / 3
	deviation := math.Sqrt(((a-mean)*(a-mean) + (b-mean)*(b-mean) + (c-mean)*(c-mean)) / 2)
	w.mustContain(strings.Join(strings.Fields(tables), " "), fmt.Sprintf("│ 3 │ %.3f │ %.3f │", mean, deviation))
	if runs[0].DataSHA256 != runs[2].DataSHA256 || runs[0].Epochs[0].TrainLoss == runs[2].Epochs[0].TrainLoss {
		t.Error("a repeat must keep the data, and train anew")
	}

	_, progress := w.run(append(run, "--set", "sweep.redraw=true")...)
	if runs = w.results("out").Runs; runs[0].DataSHA256 == runs[2].DataSHA256 || strings.Count(progress, "taken from the cache") != 1 {
		t.Errorf("with redraw, later repeats need new data, and the first is done already:\n%s", progress)
	}
}
