package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"codeberg.org/sbinet/npyio/npz"

	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/onnx"
	"rf-exp.example/rf-exp.git/sdk"
)

// exportedArray reads one array of an archive with npyio.
func exportedArray[T any](w workspace, file, name string) (values []T, shape sdk.Shape) {
	w.Helper()
	archive, err := npz.Open(filepath.Join(w.dir, file))
	if err == nil {
		defer archive.Close()
		err = archive.Read(name+".npy", &values)
	}
	if err != nil {
		w.Fatal(err)
	}
	return values, archive.Header(name + ".npy").Descr.Shape
}

// logitsOn gives what the stored network of a run in out/ makes of one part of an exported data set.
func (w workspace) logitsOn(run int, file, part string) []float32 {
	w.Helper()
	folder := fmt.Sprint("out/models/", run)
	var model results.Model
	w.decode(w.read(folder+"/model.json"), &model)
	settings := model.Spec["model"].(map[string]any)
	plugin := builtins[slices.IndexFunc(builtins, func(p sdk.Plugin) bool { return p.Name == settings["use"] })]
	delete(settings, "use")
	config, _ := json.Marshal(settings)

	x, shape := exportedArray[float32](w, file, "x_"+part)
	logits := make([]float32, shape[0]*len(model.Classes))
	network, err := plugin.Model.Build(w.Context(), sdk.ModelRequest{Config: config, Input: shape[1:], Head: sdk.Head{Classes: model.Classes}})
	if err == nil {
		err = network.Load(w.Context(), sdk.LoadRequest{From: bytes.NewReader(w.read(folder + "/weights"))})
	}
	if err == nil {
		err = network.Predict(w.Context(), sdk.PredictRequest{Batch: sdk.Batch{Data: x, Shape: shape[1:], Rows: make([]sdk.Row, shape[0])}, Scores: logits})
	}
	if err != nil {
		w.Fatal(err)
	}
	return logits
}

func TestExportHoldsTheRunsOwnWindows(t *testing.T) {
	w := newWorkspace(t)
	w.write("spec.cue", []byte(`
		source: {use: "simulation", sets: 1, samples: 10000}
		windows: {length: 128, count: 310}
		features: [{use: "normalize"}, {use: "iq-mag-phase"}]
		task: use: "protocol"
		model: use: "paper-cnn"
		train: {epochs: 1, batch: 50}
		sweep: grid: seed: [1, 2]`))
	w.run("run", "spec.cue", "--out", "out")
	w.run("export", "out", "--run", "1", "--npz", "a.npz", "--onnx", "a.onnx")

	run := w.results("out").Runs[1]
	classes, _ := exportedArray[string](w, "a.npz", "classes")
	tally := func(part string, windows int) *metrics.Tally {
		y, _ := exportedArray[int64](w, "a.npz", "y_"+part)
		if _, shape := exportedArray[float32](w, "a.npz", "x_"+part); len(y) != windows || !slices.Equal(shape, sdk.Shape{windows, 128, 4, 1}) {
			t.Fatalf("%s has %d classes and the shape %v, and the run had %d windows", part, len(y), shape, windows)
		}
		tally, logits := metrics.NewTally(classes), w.logitsOn(1, "a.npz", part)
		for i, class := range y {
			tally.Add(logits[i*len(classes):][:len(classes)], int32(class))
		}
		return tally
	}
	tally("train", run.Windows.Train)
	if got, want := tally("validation", run.Windows.Validation).Loss(), run.Epochs[0].Validation.Loss; got != want {
		t.Errorf("the validation loss is %v on the export, and was %v in the run", got, want)
	}
	if got := tally("test", run.Windows.Test).Scores(); !reflect.DeepEqual(got, run.Test.Scores) {
		t.Errorf("the scores are %v on the export, and were %v in the run", got, run.Test.Scores)
	}

	metadata := onnx.Metadata(w.read("a.onnx"))
	for key, want := range map[string]string{
		"classes": `["4G","5G NR","802.11a"]`, "simulated": "true", "window": "[128,2,1]",
		"sample_rates_hz": "[[7680000],[7680000],[5000000]]", "features": `[{"method":"rms","use":"normalize"},{"use":"iq-mag-phase"}]`,
	} {
		if metadata[key] != want {
			t.Errorf("the metadata's %s is %s, want %s", key, metadata[key], want)
		}
	}
	var carried map[string]string
	text, _ := exportedArray[string](w, "a.npz", "metadata")
	w.decode([]byte(text[0]), &carried)
	if simulated, _ := exportedArray[bool](w, "a.npz", "simulated"); !simulated[0] || !maps.Equal(carried, metadata) {
		t.Errorf("the archive has simulated %v and the metadata %v", simulated, carried)
	}
}
