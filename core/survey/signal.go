package survey

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/gonum/floats"

	"rf-exp.example/rf-exp.git/core/results"
)

const (
	spectrumBins    = 256
	spectrogramBins = 64
	mostColumns     = 128
)

// SignalSamples is how many samples [Describe] should be given.
const SignalSamples = 1 << 15

// Describe fills in the spectrum and the spectrogram of some finite samples.
func Describe(signal *results.Signal, x []complex128) {
	signal.Samples = len(x)
	for _, power := range welch(x, spectrumBins) {
		signal.SpectrumDB = append(signal.SpectrumDB, float32(math.Round(10*decibels(power))/10))
	}
	columns, greatest := make([][]float64, min(mostColumns, max(1, len(x)/spectrogramBins))), 0.0
	for i := range columns {
		columns[i] = welch(x[i*len(x)/len(columns):(i+1)*len(x)/len(columns)], spectrogramBins)
		greatest = max(greatest, slices.Max(columns[i]))
	}
	for _, column := range columns {
		steps := make([]byte, len(column))
		for k, power := range column {
			steps[k] = byte(min(255, math.Round((decibels(greatest)-decibels(power))/results.SpectrogramStepDB)))
		}
		signal.Spectrogram = append(signal.Spectrogram, steps)
	}
}

func decibels(power float64) float64 { return 10 * math.Log10(max(power, 1e-30)) }

// welch is the mean power in each bin, from minus half the rate up, over Hann windows that overlap by
// half. The bins are a power of 4; fewer samples are padded with zeros.
func welch(x []complex128, bins int) []float64 {
	length := min(bins, len(x))
	// The taper leaves out the window's two zeros.
	taper := window.Hann(slices.Repeat([]float64{1}, length+2))[1 : length+1]
	powers, work, count := make([]float64, bins), make([]complex128, bins), 0
	for start := 0; start+length <= len(x); start += bins / 2 {
		clear(work)
		for i, weight := range taper {
			work[i] = x[start+i] * complex(weight, 0)
		}
		fourier.CoefficientsRadix4(work)
		for k := range work {
			powers[(k+bins/2)%bins] += power(work[k:][:1])
		}
		count++
	}
	floats.Scale(1/(float64(count*bins)*floats.Dot(taper, taper)), powers)
	return powers
}
