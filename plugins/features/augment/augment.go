// Package augment holds the feature steps that change training windows at random, and no others.
package augment

import (
	"context"
	"embed"
	"math/rand/v2"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

//go:embed *.cue
var schemas embed.FS

// Plugins are the augmentations.
var Plugins = []sdk.Plugin{
	plugin[carrierOffset]("carrier-offset", "In training, shifts each window in frequency"),
	plugin[gain]("gain", "In training, scales each window"),
	plugin[multipath]("multipath", "In training, passes each stream through random echoes"),
	plugin[noise]("noise", "In training, adds white noise"),
	plugin[phase]("phase", "In training, turns each window's phase"),
	plugin[timeShift]("time-shift", "In training, shifts each window in time"),
}

// change is an augmentation's configuration.
type change interface {
	// apply changes w.X. The draws of shared are the same for each of a window's streams, and those of own are not.
	apply(w *iqstep.Work, row sdk.Row, shared, own *rand.Rand)
}

func plugin[C change](name, summary string) sdk.Plugin {
	schema, _ := schemas.ReadFile(name + ".cue") // The conformance test finds one that is missing.
	return iqstep.Plugin("random-"+name, summary, string(schema), func(config C, shape sdk.Shape) (sdk.Step, error) {
		streams := shape[2]
		step := iqstep.EachStream(shape, shape, func(w *iqstep.Work, row sdk.Row, stream int, out []float32) {
			config.apply(w, row, random.New(row.Seed, name), random.New(row.Seed, name, stream))
			iqstep.Put(out, w.X, stream, streams)
		})
		if r, ok := any(config).(noise); ok && r.MinSNRDB > r.MaxSNRDB {
			return step, sdk.ConfigErrorf("minSnrDB", "%g is above maxSnrDB, %g; swap them", r.MinSNRDB, r.MaxSNRDB)
		}
		_, needsRate := any(config).(interface{ needsRate() })
		return sdk.Step{Output: shape, Apply: func(ctx context.Context, in sdk.Batch, out []float32) error {
			if in.Phase != sdk.PhaseTrain {
				copy(out, in.Data[:len(in.Rows)*shape.Size()])
				return nil
			}
			if needsRate && slices.ContainsFunc(in.Rows, func(row sdk.Row) bool { return row.SampleRateHz == 0 }) {
				return sdk.ConfigErrorf("", "this step needs the sample rate, and a recording states none; give its `sampleRateHz` in the source")
			}
			return step.Apply(ctx, in, out)
		}}, nil
	})
}
