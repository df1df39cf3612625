// Package ofdm turns tones into samples, as Wi-Fi, LTE and NR all do.
package ofdm

import "gonum.org/v1/gonum/dsp/fourier"

// Modulator holds one inverse FFT. It is not safe for concurrent use.
type Modulator struct {
	fft  *fourier.CmplxFFT
	body []complex128
	gain complex128
}

// NewModulator returns a modulator of fftSize bins that scales its output by gain.
func NewModulator(fftSize int, gain float64) *Modulator {
	return &Modulator{fourier.NewCmplxFFT(fftSize), make([]complex128, fftSize), complex(gain, 0)}
}

// Append appends x[i] = gain·Σ X_k·exp(j2πk(i−guard)/fftSize) for i = 0..samples−1.
// The tones X_k ascend, with k = 0 at tones[len(tones)/2]. The guard is at most fftSize.
func (m *Modulator) Append(x, tones []complex128, guard, samples int) []complex128 {
	size := len(m.body)
	clear(m.body)
	for i, tone := range tones {
		m.body[(i-len(tones)/2+size)%size] = tone * m.gain
	}
	m.fft.Sequence(m.body, m.body)
	for i := range samples {
		x = append(x, m.body[(i-guard+size)%size])
	}
	return x
}
