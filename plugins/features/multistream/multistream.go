// Package multistream gives paper 2's input: w samples of n synchronised receivers.
package multistream

import (
	"cmp"
	"context"
	_ "embed"

	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the feature `multi-stream`.
var Plugin = sdk.Plugin{Name: "multi-stream", Summary: "Keeps the first n streams, cropped to w samples, as w x 2 x n", Schema: schema, Feature: feature{}}

type feature struct{}

func (feature) Build(_ context.Context, req sdk.FeatureRequest) (sdk.Step, error) {
	var config struct{ Streams, Length int }
	if err := cmp.Or(req.Config.Decode(&config), req.RequireIQ()); err != nil {
		return sdk.Step{}, err
	}
	samples, streams := req.Input[0], req.Input[2]
	w, n := cmp.Or(config.Length, samples), cmp.Or(config.Streams, streams)
	if n > streams {
		return sdk.Step{}, sdk.ConfigErrorf("streams", "%d is more streams than the recordings have; use %d or fewer", n, streams)
	}
	if w > samples {
		return sdk.Step{}, sdk.ConfigErrorf("length", "%d is longer than the window; use %d or less, or raise windows.length", w, samples)
	}
	return sdk.EachWindow(sdk.Shape{w, 2, n}, func(_ sdk.Row, in, out []float32) {
		if n == streams {
			copy(out, in)
			return
		}
		for row := range 2 * w {
			for s, v := range in[row*streams:][:n] {
				out[row*n+s] = v
			}
		}
	}).Spread(), nil
}
