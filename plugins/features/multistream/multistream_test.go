package multistream

import (
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
)

var input = sdk.Shape{2, 2, 3}

func TestKeepsTheFirstSamplesAndStreams(t *testing.T) {
	window := []float32{1, 2, 3, -1, -2, -3, 4, 5, 6, -4, -5, -6}
	for config, want := range map[string][]float32{
		`{}`:                       window,
		`{"streams":2}`:            {1, 2, -1, -2, 4, 5, -4, -5},
		`{"length":1}`:             {1, 2, 3, -1, -2, -3},
		`{"streams":1,"length":1}`: {1, -1},
	} {
		step, err := Plugin.Feature.Build(t.Context(), sdk.FeatureRequest{Config: sdk.Config(config), Input: input})
		if err != nil {
			t.Fatal(err)
		}
		got := make([]float32, step.Output.Size())
		if err := step.Apply(t.Context(), sdk.Batch{Data: window, Shape: input, Rows: make([]sdk.Row, 1)}, got); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", config, got, err, want)
		}
	}
}

func TestRefusesMoreThanThereIs(t *testing.T) {
	for config, want := range map[string]string{`{"streams":4}`: "streams: 4 is more", `{"length":3}`: "length: 3 is longer"} {
		if _, err := Plugin.Feature.Build(t.Context(), sdk.FeatureRequest{Config: sdk.Config(config), Input: input}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
