package main

import (
	"context"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/sdk"
)

// idle is a model that does nothing. The test binary, which plays rf-exp, has it as a built-in.
type idle struct{}

func init() {
	builtins = append(builtins, sdk.Plugin{Name: "idle", Schema: "#Config: {}", Model: idle{}})
}

func (idle) Build(context.Context, sdk.ModelRequest) (sdk.Network, error) { return idle{}, nil }
func (idle) Describe() sdk.Description                                    { return sdk.Description{} }
func (idle) Train(context.Context, sdk.TrainRequest) (float64, error)     { return 0, nil }
func (idle) EndEpoch(context.Context, sdk.EpochRequest) error             { return nil }
func (idle) Save(context.Context, sdk.SaveRequest) error                  { return nil }
func (idle) Load(context.Context, sdk.LoadRequest) error                  { return nil }

func (idle) Predict(_ context.Context, req sdk.PredictRequest) error {
	clear(req.Scores)
	return nil
}

// BenchmarkSourceToModel times paper 1's training passes, from 250 MB of files through its features to
// a model that does nothing.
func BenchmarkSourceToModel(b *testing.B) {
	w := newWorkspace(b)
	w.writePowder("GlobecomPOWDER", 262_144)
	var windows, seconds float64
	for b.Loop() {
		w.env = []string{"RF_EXP_CACHE=" + b.TempDir()}
		w.run("run", fromRoot("experiments/joint.cue"), "-t", "data=GlobecomPOWDER", "--out", "out",
			"--set", `model={use: "idle"}`, "--set", "windows.count=30000", "--set", "train.epochs=10")
		var provenance results.Provenance
		w.decode(w.read("out/provenance.json"), &provenance)
		windows, seconds = windows+float64(provenance.Runs[0].TrainWindows), seconds+provenance.Runs[0].TrainSeconds
	}
	b.ReportMetric(windows/seconds, "windows/s")
}
