//go:build ci

package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/internal/onnx/onnxtest"
)

const exportedStudy = `
_wide: {
	source: {use: "simulation", preset: "tgax", waveforms: 20, samples: 10240, snrDB: 20}
	windows: length: 512
	features: [{use: "multi-stream", streams: 3}, {use: "normalize"}]
	task: use: "protocol"
}
source: {use: "simulation", sets: 2}
windows: {length: 1024, count: 1200}
split: by: "window"
features: [{use: "normalize"}, {use: "iq-mag-phase"}]
task: use: "joint"
model: use: "paper-cnn"
train: {epochs: 5, batch: 32}
sweep: list: [
	{name: "paper-cnn", set: seed: 1},
	{name: "hyper-cnn", set: _wide & {model: use: "hyper-cnn"}},
	for f in ["tanh", "sigmoid"] {name: "hyper-cnn, \(f)", set: _wide & {model: {
		use: "hyper-cnn", activation: f, rate: 0.01
		blocks: [{filters: 16, size: 32, pool: 15, stride: 25, dropout: 0.15}, {filters: 16, size: 64, pool: 5, stride: 15}]
	}}},
	{name: "baseline-cnn", set: _wide & {model: use: "baseline-cnn", split: validation: 0}},
]`

func TestONNXRuntimeGivesOurLogitsAndAccuracy(t *testing.T) {
	w := newWorkspace(t)
	w.write("spec.cue", []byte(exportedStudy))
	w.run("run", "spec.cue", "--out", "out")
	runs := w.results("out").Runs
	var files []string
	for i := range runs {
		w.run("export", "out", "--run", fmt.Sprint(i), "--onnx", fmt.Sprint(i, ".onnx"), "--npz", fmt.Sprint(i, ".npz"))
		files = append(files, filepath.Join(w.dir, fmt.Sprint(i, ".onnx")))
	}
	for i, outcome := range onnxtest.Run(t, files...) {
		run, ours := runs[i], w.logitsOn(i, fmt.Sprint(i, ".npz"), "test")
		distance := outcome.Distance(ours)
		t.Logf("%s: logits up to %.1f differ by %.1e; accuracy %.4f, ours %.4f", run.Place, slices.Max(ours), distance, outcome.Accuracy, run.Test.Accuracy)
		if !(distance < 1e-4) || outcome.Accuracy != run.Test.Accuracy {
			t.Errorf("%s: ONNX Runtime disagrees", run.Place)
		}

		var classes []string
		for _, class := range run.Test.Classes {
			classes = append(classes, class.Name)
		}
		if !slices.Equal(outcome.Classes, classes) || outcome.Metadata["classes"] != `["`+strings.Join(classes, `","`)+`"]` {
			t.Errorf("%s: NumPy finds the classes %q, and ONNX Runtime %s", run.Place, outcome.Classes, outcome.Metadata["classes"])
		}
		window := map[bool]string{true: "1024, 4, 1", false: "512, 2, 3"}[i == 0]
		want := maps.Clone(outcome.Arrays)
		want["simulated"] = "bool []"
		for part, windows := range map[string]int{"train": run.Windows.Train, "validation": run.Windows.Validation, "test": run.Windows.Test} {
			want["x_"+part], want["y_"+part] = fmt.Sprintf("float32 [%d, %s]", windows, window), fmt.Sprintf("int64 [%d]", windows)
		}
		if !maps.Equal(outcome.Arrays, want) {
			t.Errorf("%s: NumPy finds %v, want %v", run.Place, outcome.Arrays, want)
		}
	}
}
