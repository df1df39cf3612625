package usrp

import (
	"math"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
)

// A burst's recording holds silence, a guard, and then the samples that windows come from. The burst has a
// guard at each end, which covers the radios' delay and the amplifier's rise.
const (
	quietSamples = 4096
	guardSamples = 1024
	leadIn       = quietSamples + guardSamples
)

const (
	// burstRMS leaves 14 dB for OFDM's peaks, and a rare higher one is cut to burstPeak.
	burstRMS, burstPeak = 0.2, 0.99
	// snrLimitDB keeps an estimate finite.
	snrLimitDB = 99
)

// newBurst gives a waveform through the filter, with its guards. All bursts have the same power.
func newBurst(w waveform.Wideband, seed uint64, filter *dsp.Resampler, samples int) []complex64 {
	samples += 2 * guardSamples
	x := channel.Resample(filter, w.Draw(seed, filter.InputLength(samples)), samples)
	gain := burstRMS * math.Sqrt(float64(samples)) / max(cmplxs.Norm(x, 2), math.SmallestNonzeroFloat32)
	level := func(v float64) float32 { return float32(min(max(gain*v, -burstPeak), burstPeak)) }
	burst := make([]complex64, samples)
	for n, v := range x {
		burst[n] = complex(level(real(v)), level(imag(v)))
	}
	return burst
}

// powers gives each stream's variance in a recording's silence, and after its guard. A variance leaves out
// the receiver's offset at DC.
func powers(recording []float32, streams int) (noise, burst []float64) {
	width := 2 * streams
	variances := func(samples []float32) []float64 {
		all, values := make([]float64, streams), make([]float64, len(samples)/width)
		for component := range width {
			for n := range values {
				values[n] = float64(samples[n*width+component])
			}
			all[component%streams] += stat.PopVariance(values, nil)
		}
		return all
	}
	return variances(recording[:quietSamples*width]), variances(recording[leadIn*width:])
}

// snrDB estimates the mean signal power against the noise in the whole sampled band, as the simulator sets it.
func snrDB(noise, burst []float64) float64 {
	signal := floats.Sum(burst) - floats.Sum(noise)
	if signal <= 0 {
		return -snrLimitDB
	}
	return min(10*math.Log10(signal/floats.Sum(noise)), snrLimitDB)
}
