// Package survey looks at a recording's samples: whether they loop, and where their power lies.
package survey

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	// block is the number of samples that are compared at once. It is also the shortest period found, so
	// that a preamble or a cyclic prefix is no loop; a shorter loop is found as a multiple.
	block = 1024
	// transform is the size of the FFTs that slide a block along.
	transform = 4 * block
	// alike is the least coherence of a repeat. Noise alone brings a true one down to it at an SNR of 0 dB.
	alike = 0.5
)

// LoopSamples is how many samples [Period] should be given: 30 ms, within limits.
func LoopSamples(rateHz float64) int64 { return int64(min(max(0.03*rateHz, 1<<18), 1<<20)) }

// Period returns the number of samples after which x repeats, or 0 if it does not. The period must fit
// one and a half times. A tone or an offset, which is alike at every lag, is no loop.
func Period(x []complex128) int {
	if len(x) < 4*block {
		return 0
	}
	x = slices.Clone(x)
	cmplxs.AddConst(-cmplxs.Sum(x)/complex(float64(len(x)), 0), x)
	// The probe comes from the end, clear of any transient at the start, and is a strong block, clear of any silence.
	at, strongest := 0, 0.0
	for start := len(x) - block; start >= min(len(x)*7/8, len(x)-block); start -= block {
		if energy := spread(x[start:][:block]); energy > strongest {
			at, strongest = start, energy
		}
	}
	if at == 0 {
		return 0
	}
	longest := min(at, len(x)*2/3)
	byLag := matches(x[at-longest:at], x[at:][:block])
	slices.Reverse(byLag) // Index 0 is now the lag of one block.
	best := slices.Max(byLag)
	first := slices.IndexFunc(byLag, func(match float64) bool { return match >= 0.8*best })
	if best < alike || first < 0 {
		return 0
	}
	peak := byLag[first:min(first+16, len(byLag))]
	period := block + first + slices.Index(peak, slices.Max(peak))
	// The other lags are fractions of the period that no loop is likely to have as its own.
	otherwise := min(coherence(x, int(0.618*float64(period))), coherence(x, int(0.707*float64(period))))
	if repeat := coherence(x, period); repeat < alike || otherwise > repeat/2 {
		return 0
	}
	return period
}

// matches gives the probe's correlation coefficient with each stretch of x, by overlap-save.
func matches(x, probe []complex128) []float64 {
	filter, mean := make([]complex128, transform), cmplxs.Sum(probe)/block
	for i, value := range probe {
		filter[i] = value - mean
	}
	fourier.CoefficientsRadix4(filter)
	found, work := make([]float64, len(x)-block+1), make([]complex128, transform)
	probeEnergy := spread(probe)
	for start := 0; start < len(found); start += transform - block {
		piece := x[start:min(start+transform, len(x))]
		clear(work[copy(work, piece):])
		cmplxs.MulConj(fourier.CoefficientsRadix4(work), filter)
		fourier.SequenceRadix4(work)
		energy := power(piece[:block-1])
		for i := range min(transform-block, len(found)-start) {
			energy += power(piece[i+block-1:][:1])
			// The floor keeps rounding errors in a silence from looking like a match.
			found[start+i] = math.Sqrt(power(work[i:][:1])/probeEnergy/max(energy, 1e-6*probeEnergy)) / transform
			energy -= power(piece[i:][:1])
		}
	}
	return found
}

// coherence is the correlation of x with itself at a lag. Each block has its own phase and mean, which
// drift in a real radio.
func coherence(x []complex128, lag int) float64 {
	var shared, all float64
	for start := 0; start+lag+block <= len(x); start += block {
		a, b := x[start:][:block], x[start+lag:][:block]
		shared += cmplx.Abs(cmplxs.Dot(a, b) - cmplx.Conj(cmplxs.Sum(a))*cmplxs.Sum(b)/block)
		all += (spread(a) + spread(b)) / 2
	}
	return shared / max(all, math.SmallestNonzeroFloat64)
}

// spread is the energy of x about its mean.
func spread(x []complex128) float64 {
	return power(x) - power([]complex128{cmplxs.Sum(x)})/float64(len(x))
}

func power(x []complex128) (sum float64) {
	for _, value := range x {
		sum += real(value)*real(value) + imag(value)*imag(value)
	}
	return sum
}
