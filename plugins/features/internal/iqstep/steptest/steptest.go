// Package steptest is what the tests of the I/Q feature steps share.
package steptest

import (
	"math"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep"
	"rf-exp.example/rf-exp.git/sdk"
)

// RateHz is that of every window.
const RateHz = 1e6

// Apply builds a step for one window of one stream, and applies it. config is JSON.
func Apply(t testing.TB, plugin sdk.Plugin, config string, phase sdk.Phase, seed uint64, x []complex128) []float32 {
	t.Helper()
	shape, window := sdk.Shape{len(x), 2, 1}, make([]float32, 2*len(x))
	iqstep.Put(window, x, 0, 1)
	step, err := plugin.Feature.Build(t.Context(), sdk.FeatureRequest{Config: sdk.Config(config), Input: shape})
	if err != nil {
		t.Fatal(err)
	}
	out, row := make([]float32, step.Output.Size()), sdk.Row{Seed: seed, SampleRateHz: RateHz, Valid: int32(len(x))}
	if err := step.Apply(t.Context(), sdk.Batch{Data: window, Shape: shape, Rows: []sdk.Row{row}, Phase: phase}, out); err != nil {
		t.Fatal(err)
	}
	return out
}

// Tone has unit power, at so many cycles a sample.
func Tone(samples int, cycles float64) []complex128 {
	x := slices.Repeat([]complex128{1}, samples)
	iqstep.Turn(x, 2*math.Pi*cycles)
	return x
}

// Complex reads I and Q in turn.
func Complex(iq []float32) (x []complex128) {
	for pair := range slices.Chunk(iq, 2) {
		x = append(x, complex(float64(pair[0]), float64(pair[1])))
	}
	return x
}

// Near fails the test unless got is within tolerance of want.
func Near[F float32 | float64](t testing.TB, what string, got F, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}
