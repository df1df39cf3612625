// Package channel carries a waveform from a transmitter to receivers. A [Link] plays a loop to one
// antenna without end, and an [Array] carries a finite waveform across a room to several.
//
// Both work out once what they can. The rest, noise above all, is added on each read as a function of
// the sample's index.
package channel

import (
	"math"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"

	"rf-exp.example/rf-exp.git/sdk/random"
)

// oversampling gives the amplifier's distortion room beside the signal, where the receiver filters it out.
const oversampling = 2

// Link is everything between a looped waveform and one antenna's samples.
//
// [Link.Receive] applies what repeats with the loop: the transmitter's faults, multipath, the receiver's
// filter and its phase noise. [Reception.Read] adds clock and carrier offset, noise, and the receiver's mixer.
type Link struct {
	Transmitter, Receiver Radio
	Paths                 Multipath
	CarrierHz             float64
	// SampleRateHz is that of both the waveform and the receiver.
	SampleRateHz float64
	// SignalRMS is the received signal's level, whatever the waveform and the paths.
	// NoiseRMS is that of white noise over the whole sampled band.
	SignalRMS, NoiseRMS float64
}

// Receive plays a loop of about unit power over the link without end, from a random place in it.
// The seed decides that place and all noise. Lengths with small prime factors are much the fastest.
func (l Link) Receive(loop []complex128, seed uint64) *Reception {
	rng := random.New(seed, "link")
	narrow, wide := newSignal(len(loop)), newSignal(oversampling*len(loop))
	copy(narrow.samples, loop)
	bins := make([]complex128, len(loop))
	narrow.analyze(bins)
	wide.synthesize(bins)
	l.Transmitter.transmit(wide.samples, oversampling*l.SampleRateHz, rng)

	wide.analyze(bins) // An ideal low-pass filter, the same for every waveform.
	l.Paths.filter(bins, l.SampleRateHz/float64(len(loop)))
	cmplxs.ScaleReal(l.SignalRMS/math.Sqrt(real(cmplxs.Dot(bins, bins))), bins)
	narrow.synthesize(bins)
	l.Receiver.PhaseNoise.apply(narrow.samples, l.SampleRateHz, rng)

	return l.newReception(narrow.samples, rng)
}

// Tune gives a loop as a receiver at its centre would have it in so many samples, behind an ideal filter,
// and at unit power. It reports false if almost none of its power passes.
func Tune(loop []complex128, samples int) ([]complex128, bool) {
	const leastShare = 0.02
	sent, received, bins := newSignal(len(loop)), newSignal(samples), make([]complex128, len(loop))
	copy(sent.samples, loop)
	sent.analyze(bins)
	passed := bins[max(0, len(bins)/2-samples/2):][:min(len(bins), samples)]
	power := real(cmplxs.Dot(passed, passed))
	if !(power > leastShare*real(cmplxs.Dot(bins, bins))) {
		return nil, false
	}
	cmplxs.ScaleReal(1/math.Sqrt(power), passed)
	received.synthesize(passed)
	return received.samples, true
}

// signal is one period of a signal, with the FFT of its length.
type signal struct {
	samples []complex128
	fft     *fourier.CmplxFFT
}

func newSignal(samples int) signal {
	return signal{make([]complex128, samples), fourier.NewCmplxFFT(samples)}
}

// analyze fills bins with the amplitudes of the harmonics around 0 Hz, which lies at len(bins)/2.
// It spoils the samples.
func (s signal) analyze(bins []complex128) {
	s.fft.Coefficients(s.samples, s.samples)
	below := len(bins) / 2
	copy(bins, s.samples[len(s.samples)-below:])
	copy(bins[below:], s.samples)
	cmplxs.ScaleReal(1/float64(len(s.samples)), bins)
}

// synthesize sets the samples to the sum of such harmonics.
func (s signal) synthesize(bins []complex128) {
	below := len(bins) / 2
	clear(s.samples)
	copy(s.samples, bins[below:])
	copy(s.samples[len(s.samples)-below:], bins[:below])
	s.fft.Sequence(s.samples, s.samples)
}
