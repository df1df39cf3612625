package dataset

import (
	"cmp"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"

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

// TrainingRates lists, for each class, the sample rates that it is trained at, sorted.
func (d *Data) TrainingRates() [][]float64 {
	rates := make([][]float64, len(d.Head.Classes))
	for _, p := range d.pools {
		for _, s := range p.stretches {
			rateHz := d.WindowRate(s.recording)
			if at, found := slices.BinarySearch(rates[s.class], rateHz); !found && p.parts[0] == Train {
				rates[s.class] = slices.Insert(rates[s.class], at, rateHz)
			}
		}
	}
	return rates
}

func hasRate(ratesHz []float64, rateHz float64) bool {
	return slices.ContainsFunc(ratesHz, func(other float64) bool { return SameRate(other, rateHz) })
}

// distinctRates lists the rates of all classes. They are tied to the classes if some class lacks one,
// and so could be told from the others by its rate alone.
func distinctRates(byClass [][]float64) (all []float64, tied bool) {
	all = slices.CompactFunc(slices.Sorted(slices.Values(slices.Concat(byClass...))), SameRate)
	return all, slices.ContainsFunc(byClass, func(its []float64) bool {
		return slices.ContainsFunc(all, func(rateHz float64) bool { return !hasRate(its, rateHz) })
	})
}

// rateFor picks the rate at which to read a recording, given those that each class was trained on.
func rateFor(recordedHz float64, byClass [][]float64) (float64, error) {
	trained, tied := distinctRates(byClass)
	switch {
	case hasRate(trained, recordedHz) || len(trained) == 1 && trained[0] == 0:
		return recordedHz, nil
	case recordedHz == 0:
		return 0, sdk.ConfigErrorf("", "it states no sample rate, and the model was trained at %s; give --rate, or `sampleRateHz` in a spec", rateList(trained))
	case tied:
		return 0, sdk.ConfigErrorf("", "it is at %s, but the model was trained at %s, and its classes went with those rates, so resampling would choose the answer; "+
			"record at one of them, or train with windows.sampleRateHz", rateList([]float64{recordedHz}), rateList(trained))
	}
	return slices.MinFunc(trained, func(a, b float64) int {
		return cmp.Compare(math.Abs(math.Log(a/recordedHz)), math.Abs(math.Log(b/recordedHz)))
	}), nil
}

func rateList(ratesHz []float64) string {
	names := make([]string, len(ratesHz))
	for i, rateHz := range ratesHz {
		names[i] = words.Rate(rateHz)
	}
	return english.WordSeries(names, "and")
}
