package execute

import (
	"context"
	"math"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/dsp"
)

// Inspect reads every recording of a source, and describes it. The first few, up to plotted, get a signal.
func (r *Runner) Inspect(ctx context.Context, source spec.Plugin, plotted int) ([]results.Inspected, error) {
	samples, err := r.openSamples(ctx, source, 0)
	if err != nil {
		return nil, err
	}
	defer samples.Close()
	task := r.startScan("reading", samples)
	defer task.End()
	var found []results.Inspected
	for i, recording := range samples.Recordings {
		energy := 0.0
		err := samples.Scan(ctx, r.Host, i, func(block []float32) error {
			energy += dsp.Energy(block)
			task.Add(int64(len(block)))
			return nil
		})
		if err != nil {
			return nil, err
		}
		inspected := results.Inspected{
			Path: recording.Path, Format: recording.Format, Samples: recording.Samples, Streams: recording.Streams,
			SampleRateHz: recording.SampleRateHz, CenterHz: recording.CenterHz, Labels: recording.Labels.With(nil), Simulated: recording.Simulated,
		}
		if rms := math.Sqrt(energy / float64(recording.Samples) / float64(recording.Streams)); rms <= math.MaxFloat64 {
			inspected.RMS = &rms
		}
		if inspected.LoopSamples, err = r.periodOf(ctx, samples, i); err == nil && i < plotted {
			inspected.Signal, err = r.signalOf(ctx, samples, dataset.Excerpt{Recording: i, Samples: recording.Samples})
		}
		if err != nil {
			return nil, err
		}
		found = append(found, inspected)
	}
	return found, nil
}

// startScan begins a task whose units are the values of all of a source's recordings.
func (r *Runner) startScan(name string, samples *dataset.Samples) *progress.Task {
	var total int64
	for _, recording := range samples.Recordings {
		total += recording.Samples * 2 * int64(recording.Streams)
	}
	return r.Progress.Start(name, total)
}
