package activity

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/gonum/floats"
)

const (
	// spectrumBins is long enough for a symbol of 4096 samples to meet its prefix in most segments.
	spectrumBins = 1 << 14
	// An echo is looked for at these lags, and held against so many lags on each side, past its own skirt.
	shortestLag, longestLag = 32, 4400
	skirtLags, sideLags     = 3, 20
	// leastEcho keeps out a comb of spurs. LTE's prefix gives about 0.03 at an SNR of 3 dB.
	leastEcho = 0.012

	// Noise passes sureEcho about once in a million tries, and likelyEcho once in 200.
	sureEcho, likelyEcho = 30, 16
)

// signature tells a carrier from a receiver's noise where no quieter stretch is there to compare it with.
// The shape of the spectrum is of little use, since real noise is not flat.
type signature struct {
	fft      *fourier.CmplxFFT
	taper    window.Values
	segment  []complex128
	spectrum []float64
}

var signatures = sync.Pool{New: func() any {
	return &signature{
		fft: fourier.NewCmplxFFT(spectrumBins), taper: window.NewValues(window.Tukey{Alpha: 0.25}.Transform, spectrumBins),
		segment: make([]complex128, spectrumBins), spectrum: make([]float64, spectrumBins),
	}
}}

// hasSignature reports whether samples hold a narrow carrier, or OFDM whose echo stands out by threshold.
func hasSignature(samples []complex128, threshold float64) bool {
	s := signatures.Get().(*signature)
	defer signatures.Put(s)
	clear(s.spectrum)
	for part := range slices.Chunk(samples, spectrumBins) {
		s.addSpectrum(part)
	}
	return s.narrow() || s.echo() >= threshold
}

func (s *signature) addSpectrum(samples []complex128) {
	var mean complex128
	for _, x := range samples {
		mean += x
	}
	mean /= complex(float64(len(samples)), 0)
	clear(s.segment)
	for i, x := range samples {
		s.segment[i] = (x - mean) * complex(s.taper[i*spectrumBins/len(samples)], 0)
	}
	for bin, x := range s.fft.Coefficients(s.segment, s.segment) {
		s.spectrum[bin] += squared(x)
	}
}

// narrow reports whether, away from DC, the strongest tenth of the band holds over two thirds of the power.
func (s *signature) narrow() bool {
	const nearDC = spectrumBins / blockSamples / 2
	sorted := slices.Clone(s.spectrum[nearDC : spectrumBins-nearDC])
	slices.Sort(sorted)
	return floats.Sum(sorted[len(sorted)*9/10:]) > floats.Sum(sorted)*2/3
}

// echo is the power of the cepstrum's sharpest peak over that of the lags beside it. A cyclic prefix makes
// such a peak at the length of a symbol. The logarithm flattens the receiver's response and its spurs.
func (s *signature) echo() float64 {
	least := floats.Max(s.spectrum) * 1e-12
	for bin, power := range s.spectrum {
		s.segment[bin] = complex(math.Log(power+least)/spectrumBins, 0)
	}
	cepstrum, sharpest := s.fft.Sequence(s.segment, s.segment), 0.0
	for lag := shortestLag; lag <= longestLag; lag++ {
		peak, beside := squared(cepstrum[lag]), 0.0
		if !(peak >= leastEcho*leastEcho) {
			continue
		}
		for distance := skirtLags; distance < skirtLags+sideLags; distance++ {
			beside += squared(cepstrum[lag-distance]) + squared(cepstrum[lag+distance])
		}
		sharpest = max(sharpest, peak/beside*2*sideLags)
	}
	return sharpest
}

func squared(x complex128) float64 { return real(x)*real(x) + imag(x)*imag(x) }
