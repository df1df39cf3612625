package normalize

import (
	"errors"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
)

func TestMethods(t *testing.T) {
	for _, c := range []struct {
		name, method string
		shape        sdk.Shape
		valid        int32
		in, want     []float32
	}{
		{"unit power", "rms", sdk.Shape{2, 2, 1}, 2, []float32{3, 4, 0, -5}, []float32{0.6, 0.8, 0, -1}},
		{"over streams", "rms", sdk.Shape{1, 2, 2}, 1, []float32{3, 0, 4, -5}, []float32{0.6, 0, 0.8, -1}},
		{"tiny values", "rms", sdk.Shape{1, 2, 1}, 1, []float32{0, 1e-40}, []float32{0, 1}},
		{"padding is left out", "rms", sdk.Shape{2, 2, 1}, 1, []float32{3, 4, 0, 0}, []float32{0.6, 0.8, 0, 0}},
		{"silence", "rms", sdk.Shape{1, 2, 1}, 1, []float32{0, 0}, []float32{0, 0}},
		{"one range", "min-max", sdk.Shape{1, 2, 2}, 1, []float32{-1, 0, 1, 3}, []float32{0, 0.25, 0.5, 1}},
		{"padding stays zero", "min-max", sdk.Shape{2, 2, 1}, 1, []float32{-2, -1, 0, 0}, []float32{0, 1, 0, 0}},
		{"off", "none", sdk.Shape{1, 2, 1}, 1, []float32{7, -2}, []float32{7, -2}},
		{"constant", "min-max", sdk.Shape{1, 2, 1}, 1, []float32{7, 7}, []float32{0, 0}},
	} {
		step, err := Plugin.Feature.Build(t.Context(), sdk.FeatureRequest{Config: sdk.Config(`{"method":"` + c.method + `"}`), Input: c.shape})
		if err != nil {
			t.Fatal(err)
		}
		got := slices.Repeat([]float32{99}, len(c.want))
		err = step.Apply(t.Context(), sdk.Batch{Data: c.in, Shape: c.shape, Rows: []sdk.Row{{Valid: c.valid}}}, got)
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s, %s: got %v, %v; want %v", c.method, c.name, got, err, c.want)
		}
	}
}

func TestOtherShapesAreRefused(t *testing.T) {
	_, err := Plugin.Feature.Build(t.Context(), sdk.FeatureRequest{Config: sdk.Config(`{"method":"rms"}`), Input: sdk.Shape{8, 4, 1}})
	if _, ok := errors.AsType[*sdk.ConfigError](err); !ok {
		t.Errorf("got %v, want a ConfigError", err)
	}
}
