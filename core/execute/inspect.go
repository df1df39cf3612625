package execute

import (
	"context"
	"hash/maphash"
	"math"
	"unsafe"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/survey"
	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/sdk"
)

// Inspect reads every recording of a source, and describes it with its faults. The first few, up to plotted, get a signal.
func (r *Runner) Inspect(ctx context.Context, source spec.Plugin, plotted int) ([]results.Inspected, error) {
	samples, err := r.openAnySamples(ctx, source, 0)
	if err != nil {
		return nil, err
	}
	defer samples.Close()
	task := r.startScan("reading", samples)
	defer task.End()
	var found []results.Inspected
	seed, originals := maphash.MakeSeed(), map[uint64]string{}
	for i, recording := range samples.Recordings {
		mismatches, err := samplefile.Verify(ctx, recording)
		if err != nil {
			return nil, err
		}
		var hash maphash.Hash
		hash.SetSeed(seed)
		levels := survey.NewLevels(recording.Streams)
		err = samples.Scan(ctx, r.Host, i, func(block []float32) error {
			levels.Add(block)
			_, _ = hash.Write(unsafe.Slice((*byte)(unsafe.Pointer(&block[0])), 4*len(block))) // A hash takes all.
			task.Add(int64(len(block)))
			return nil
		})
		if err != nil {
			return nil, err
		}
		inspected := results.Inspected{
			Path: recording.Where(), Format: recording.Format, Samples: recording.Samples, Streams: recording.Streams,
			SampleRateHz: recording.SampleRateHz, CenterHz: recording.CenterHz, Labels: recording.Labels.With(nil), Simulated: recording.Simulated,
			Faults: append(append([]string{}, recording.Faults...), mismatches...),
		}
		if len(recording.Segments) > 0 {
			inspected.Segments = tally(recording.Segments)
		}
		if rms := levels.RMS(); rms <= math.MaxFloat64 {
			inspected.RMS, inspected.DCOffset, inspected.Clipped = &rms, levels.DCOffset(), levels.Clipped()
		} else if recording.Samples > 0 {
			inspected.Faults = append(inspected.Faults, "it has NaN or infinite samples; check its format")
		}
		if recording.Samples > 0 {
			if original, seen := originals[hash.Sum64()]; seen {
				inspected.Faults = append(inspected.Faults, "it holds the same samples as "+original+"; leave one out")
			} else {
				originals[hash.Sum64()] = recording.Name
			}
			if inspected.LoopSamples, err = r.periodOf(ctx, samples, i); err == nil && i < plotted {
				inspected.Signal, err = r.signalOf(ctx, samples, dataset.Excerpt{Recording: i, Samples: recording.Samples})
			}
			samples.Unmap(i)
		}
		if err != nil {
			return nil, err
		}
		found = append(found, inspected)
	}
	for _, clash := range dataset.Clashes(samples.Recordings) {
		found[clash.Recording].Faults = append(found[clash.Recording].Faults, clash.Phrase)
	}
	return found, nil
}

// tally counts the segments that have the same labels, in order of first appearance.
func tally(segments []sdk.Segment) (tallies []results.Segments) {
	places := map[string]int{}
	for _, segment := range segments {
		key := segment.Labels.String()
		place, known := places[key]
		if !known {
			place, places[key] = len(tallies), len(tallies)
			tallies = append(tallies, results.Segments{Labels: segment.Labels.With(nil)})
		}
		tallies[place].Count++
		tallies[place].Samples += segment.Samples
	}
	return tallies
}

// startScan begins a task whose units are the values of all of a source's recordings.
func (r *Runner) startScan(name string, samples *dataset.Samples) *progress.Task {
	var total int64
	for _, recording := range samples.Recordings {
		total += recording.Samples * 2 * int64(recording.Streams)
	}
	return r.Progress.Start(name, total)
}
