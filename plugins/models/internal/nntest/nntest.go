// Package nntest is what the tests of the built-in models share.
package nntest

import (
	"bytes"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// Request asks for a network. config is JSON with every default filled in.
func Request(config string, shape sdk.Shape, classes int, seed uint64) sdk.ModelRequest {
	return sdk.ModelRequest{
		Config: sdk.Config(config), Input: shape, Head: sdk.Head{Classes: make([]string, classes)}, Batch: 256, Seed: seed,
	}
}

// Build returns the network that a plugin builds.
func Build(t testing.TB, plugin sdk.Plugin, req sdk.ModelRequest) sdk.Network {
	t.Helper()
	net, err := plugin.Model.Build(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// Noise returns the batch that pytorch.py makes for a step.
func Noise(shape sdk.Shape, rows, classes, step int) sdk.TrainRequest {
	req := sdk.TrainRequest{Batch: sdk.Batch{
		Data: make([]float32, rows*shape.Size()), Shape: shape, Rows: make([]sdk.Row, rows),
	}}
	stream := random.Seed(1, "windows", step)
	for i := range req.Batch.Data {
		req.Batch.Data[i] = float32(random.At(stream, uint64(i))>>40)/(1<<23) - 1
	}
	for row := range rows {
		req.Targets = append(req.Targets, int32((step+5*row)%classes))
	}
	return req
}

// Train takes a step, and returns its loss.
func Train(t testing.TB, net sdk.Network, req sdk.TrainRequest) float64 {
	t.Helper()
	loss, err := net.Train(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return loss
}

// Predict returns the scores of a batch.
func Predict(t testing.TB, net sdk.Network, batch sdk.Batch, classes int) []float32 {
	t.Helper()
	scores := make([]float32, len(batch.Rows)*classes)
	if err := net.Predict(t.Context(), sdk.PredictRequest{Batch: batch, Scores: scores}); err != nil {
		t.Fatal(err)
	}
	return scores
}

// Save returns a checkpoint.
func Save(t testing.TB, net sdk.Network) []byte {
	t.Helper()
	var file bytes.Buffer
	metadata := map[string]string{"classes": "a,b,c", "simulated": "true"}
	if err := net.Save(t.Context(), sdk.SaveRequest{To: &file, Metadata: metadata}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// Benchmark reports the windows a second of a call that takes a batch of so many rows.
func Benchmark(b *testing.B, rows int, batch func()) {
	batch() // The first one allocates.
	b.ReportAllocs()
	for b.Loop() {
		batch()
	}
	b.ReportMetric(float64(b.N*rows)/b.Elapsed().Seconds(), "windows/s")
}
