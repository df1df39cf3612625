package dataset

import (
	"cmp"
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// setShape reads windows as the spec asks.
func (d *Data) setShape(windows spec.Windows) error {
	return d.readAs(windows.Length, func(r sdk.Recording) (float64, error) {
		if r.SampleRateHz == 0 && windows.SampleRateHz != 0 {
			return 0, sdk.ConfigErrorf("windows.sampleRateHz", "%s states no sample rate, so it cannot be resampled; give its `sampleRateHz` in the source", r.Name)
		}
		return cmp.Or(windows.SampleRateHz, r.SampleRateHz), nil
	})
}

// readAs sets the windows' length, and the rate at which each recording's are read.
func (d *Data) readAs(length int, rateOf func(sdk.Recording) (float64, error)) error {
	first := d.Recordings[0]
	d.Shape, d.resamplers = sdk.Shape{length, 2, first.Streams}, map[float64]*dsp.Resampler{}
	for _, r := range d.Recordings {
		rateHz, err := rateOf(r)
		switch {
		case err != nil:
			return err
		case r.Streams != first.Streams:
			return sdk.ConfigErrorf("source", "%s has %s but %s has %d; use recordings with one number of streams",
				first.Name, words.Count(first.Streams, "stream"), r.Name, r.Streams)
		case d.resamplers[r.SampleRateHz] != nil || SameRate(r.SampleRateHz, rateHz):
		case max(r.SampleRateHz/rateHz, rateHz/r.SampleRateHz) > greatestRateRatio:
			return sdk.ConfigErrorf("windows.sampleRateHz", "%g Hz is over %d times off the %g Hz of %s; write rates in hertz, as 7.68e6", rateHz, greatestRateRatio, r.SampleRateHz, r.Name)
		default:
			d.resamplers[r.SampleRateHz] = dsp.NewResampler(r.SampleRateHz, rateHz)
		}
	}
	return nil
}

const greatestRateRatio = 500

// SameRate reports whether two rates are within 0.2%, as POWDER's stated 7.69 MS/s is of 7.68.
func SameRate(a, b float64) bool { return math.Abs(a-b) <= 0.002*max(a, b) }

// span is the number of a recording's samples that one window reads.
func (d *Data) span(recording int32) int {
	if resampler := d.resamplers[d.Recordings[recording].SampleRateHz]; resampler != nil {
		return resampler.InputLength(d.Shape[0])
	}
	return d.Shape[0]
}

// WindowRate is the sample rate of a recording's windows as they are read.
func (d *Data) WindowRate(recording int32) float64 {
	rateHz := d.Recordings[recording].SampleRateHz
	if resampler := d.resamplers[rateHz]; resampler != nil {
		return resampler.ToHz()
	}
	return rateHz
}

// TrainingRates lists, for each class, the sample rates of its training windows, sorted.
func (d *Data) TrainingRates() [][]float64 {
	rates := make([][]float64, len(d.Head.Classes))
	for _, w := range d.Windows(Train) {
		rateHz := d.WindowRate(w.Recording)
		if at, found := slices.BinarySearch(rates[w.Class], rateHz); !found {
			rates[w.Class] = slices.Insert(rates[w.Class], at, rateHz)
		}
	}
	return rates
}
