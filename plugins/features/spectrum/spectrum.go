// Package spectrum holds the features that show power against frequency.
package spectrum

import (
	"cmp"
	_ "embed"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/gonum/stat"

	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep"
	"rf-exp.example/rf-exp.git/sdk"
)

var (
	//go:embed spectrum.cue
	spectrumSchema string
	//go:embed spectrogram.cue
	spectrogramSchema string
)

// The features.
var (
	Spectrum    = iqstep.Plugin("spectrum", "The log power spectrum, averaged over the window", spectrumSchema, buildSpectrum)
	Spectrogram = iqstep.Plugin("spectrogram", "The log power spectrum of each short frame", spectrogramSchema, buildSpectrogram)
)

// floor is the least power that shows, against the mean.
const floor = 1e-4

// transform holds the settings that both features have.
type transform struct {
	Bins     int
	Taper    string
	RemoveDC bool
}

func (t transform) check() error {
	if t.Bins&(t.Bins-1) != 0 {
		return sdk.ConfigErrorf("bins", "%d is not a power of two; use %d", t.Bins, 1<<bits.Len(uint(t.Bins)))
	}
	return nil
}

func (t transform) weights() []float64 {
	weights := slices.Repeat([]float64{1}, t.Bins)
	if t.Taper == "hann" {
		window.Hann(weights)
	}
	return weights
}

// addPower adds the power spectrum of up to len(sum) samples to sum, with 0 Hz in the middle.
func addPower(sum []float64, w *iqstep.Work, x []complex128, weights []float64) {
	frame := w.Complex(len(sum))
	for n, sample := range x {
		weight := weights[n*len(weights)/len(x)]
		frame[n] = complex(real(sample)*weight, imag(sample)*weight)
	}
	coefficients := fourier.CoefficientsRadix2
	if bits.TrailingZeros(uint(len(frame)))%2 == 0 {
		coefficients = fourier.CoefficientsRadix4
	}
	for bin, value := range coefficients(frame) {
		sum[bin^len(sum)/2] += iqstep.Power(value)
	}
}

// toBels gives each power as the common logarithm of its ratio to their mean. Silence gives zeros.
func toBels(powers []float64) {
	mean := stat.Mean(powers, nil)
	for i := 0; mean > 0 && i < len(powers); i++ {
		powers[i] = math.Log10(powers[i]/mean + floor)
	}
}

type spectrumConfig struct {
	transform
	Flatten int
	Keep    []struct{ From, To int }
}

func buildSpectrum(c spectrumConfig, input sdk.Shape) (sdk.Step, error) {
	c.Bins = cmp.Or(c.Bins, max(2, 1<<bits.Len(uint(input[0]-1))))
	var kept []int
	for i, r := range c.Keep {
		if r.From > r.To || r.From < -c.Bins/2 || r.To >= c.Bins/2 {
			return sdk.Step{}, sdk.ConfigErrorf(fmt.Sprintf("keep[%d]", i), "the bins run from %d up to %d; give a range within them", -c.Bins/2, c.Bins/2-1)
		}
		for bin := r.From; bin <= r.To; bin++ {
			kept = append(kept, bin+c.Bins/2)
		}
	}
	for bin := 0; len(c.Keep) == 0 && bin < c.Bins; bin++ {
		kept = append(kept, bin)
	}
	weights, streams := c.weights(), input[2]
	return iqstep.EachStream(input, sdk.Shape{len(kept), streams}, func(w *iqstep.Work, _ sdk.Row, stream int, out []float32) {
		if c.RemoveDC {
			w.Center()
		}
		levels := w.Real(c.Bins)
		for start := 0; start == 0 || start+c.Bins <= len(w.X); start += c.Bins / 2 {
			addPower(levels, w, w.X[start:min(len(w.X), start+c.Bins)], weights)
		}
		toBels(levels)
		for i, bin := range kept {
			level := levels[bin]
			if c.Flatten > 0 {
				level -= stat.Mean(levels[max(0, bin-c.Flatten):min(c.Bins, bin+c.Flatten+1)], nil)
			}
			out[i*streams+stream] = float32(level)
		}
	}), c.check()
}

type spectrogramConfig struct {
	transform
	Hop int
}

func buildSpectrogram(c spectrogramConfig, input sdk.Shape) (sdk.Step, error) {
	if c.Bins > input[0] {
		return sdk.Step{}, sdk.ConfigErrorf("bins", "a frame of %d samples is longer than the window's %d; use fewer", c.Bins, input[0])
	}
	c.Hop = cmp.Or(c.Hop, c.Bins/2)
	weights, frames, streams := c.weights(), (input[0]-c.Bins)/c.Hop+1, input[2]
	return iqstep.EachStream(input, sdk.Shape{frames, c.Bins, streams}, func(w *iqstep.Work, _ sdk.Row, stream int, out []float32) {
		if c.RemoveDC {
			w.Center()
		}
		levels := w.Real(c.Bins * (max(0, len(w.X)-c.Bins)/c.Hop + 1))
		for frame := range len(levels) / c.Bins {
			addPower(levels[frame*c.Bins:][:c.Bins], w, w.X[frame*c.Hop:min(len(w.X), frame*c.Hop+c.Bins)], weights)
		}
		toBels(levels)
		for i, level := range levels {
			out[i*streams+stream] = float32(level)
		}
	}), c.check()
}
