// Package normalize scales each window by itself, so that no other window, and no test data, affects it.
package normalize

import (
	"context"
	_ "embed"
	"math"

	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the feature `normalize`.
var Plugin = sdk.Plugin{Name: "normalize", Summary: "Scales each window to unit RMS, or to the range 0 to 1", Schema: schema, Feature: feature{}}

type feature struct{}

func (feature) Build(_ context.Context, req sdk.FeatureRequest) (sdk.Step, error) {
	var config struct{ Method string }
	if err := req.Config.Decode(&config); err != nil {
		return sdk.Step{}, err
	}
	if err := req.RequireIQ(); err != nil {
		return sdk.Step{}, err
	}
	scale := map[string]func(in, out []float32){"rms": unitPower, "min-max": unitRange, "none": unchanged}[config.Method]
	samples, width := req.Input[0], req.Input[1:].Size()
	return sdk.EachWindow(req.Input, func(row sdk.Row, in, out []float32) {
		valid := min(int(row.Valid), samples) * width
		scale(in[:valid], out[:valid])
		clear(out[valid:])
	}).Spread(), nil
}

func unchanged(in, out []float32) { copy(out, in) }

func unitPower(in, out []float32) {
	rescale(in, out, 0, math.Sqrt(dsp.Energy(in)/float64(len(in)/2)))
}

func unitRange(in, out []float32) {
	least, greatest := float32(math.Inf(1)), float32(math.Inf(-1))
	for _, v := range in {
		if v < least {
			least = v
		}
		if v > greatest {
			greatest = v
		}
	}
	rescale(in, out, float64(least), float64(greatest)-float64(least))
}

// rescale sets out to (in - origin) / unit, or to zeros if unit is 0.
func rescale(in, out []float32, origin, unit float64) {
	if unit == 0 {
		clear(out)
		return
	}
	gain := 1 / unit
	for i, v := range in {
		out[i] = float32((float64(v) - origin) * gain)
	}
}
