package iqmagphase

import (
	"math"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func TestPhaseIsAtan2(t *testing.T) {
	points := [][2]float32{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1e-42, 1e-42}, {3e38, -3e38}}
	draw := random.New(1, "points")
	for range 100_000 {
		points = append(points, [2]float32{float32(draw.NormFloat64()), float32(draw.NormFloat64())})
	}
	for _, p := range points {
		if got, want := phase(p[0], p[1]), math.Atan2(float64(p[1]), float64(p[0])); !(math.Abs(float64(got)-want) <= 1e-6) {
			t.Fatalf("phase(%g, %g) = %g, want %g", p[0], p[1], got, want)
		}
	}
}

func TestChannelsComeInThePapersOrder(t *testing.T) {
	shape := sdk.Shape{2, 2, 2}
	step, err := Plugin.Feature.Build(t.Context(), sdk.FeatureRequest{Input: shape})
	if err != nil {
		t.Fatal(err)
	}
	got := make([]float32, step.Output.Size())
	if err := step.Apply(t.Context(), sdk.Batch{Data: []float32{3, 0, 4, 2, -1, 1, 0, -1}, Shape: shape, Rows: make([]sdk.Row, 1)}, got); err != nil {
		t.Fatal(err)
	}
	want := []float64{3, 0, 4, 2, 5, 2, math.Atan2(4, 3), math.Pi / 2, -1, 1, 0, -1, 1, math.Sqrt2, math.Pi, -math.Pi / 4}
	for i := range want {
		if math.Abs(float64(got[i])-want[i]) > 1e-6 {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func BenchmarkWindow(b *testing.B) {
	shape := sdk.Shape{1024, 2, 1}
	step, _ := Plugin.Feature.Build(b.Context(), sdk.FeatureRequest{Input: shape})
	batch := sdk.Batch{Data: make([]float32, shape.Size()), Shape: shape, Rows: make([]sdk.Row, 1)}
	draw := random.New(1, "noise")
	for i := range batch.Data {
		batch.Data[i] = float32(draw.NormFloat64())
	}
	out := make([]float32, step.Output.Size())
	for b.Loop() {
		_ = step.Apply(b.Context(), batch, out)
	}
}
