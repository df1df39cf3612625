package channel

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// Radio is the faults of one transmitter or receiver. The zero value has none.
type Radio struct {
	IQ IQImbalance
	// Leakage is the local oscillator's amplitude at 0 Hz, beside a signal of unit power.
	Leakage    complex128
	PhaseNoise PhaseNoise
	// Amplifier acts only when the radio transmits.
	Amplifier Amplifier
	// ClockErrorPPM moves the carrier and the sample clock alike, since one oscillator drives both.
	ClockErrorPPM float64
}

// clockErrorAt is the share by which the radio's clock runs fast, as a receiver sees it.
func (r Radio) clockErrorAt(receiver Radio) float64 {
	return (r.ClockErrorPPM - receiver.ClockErrorPPM) / 1e6
}

// transmit passes a loop through the radio's faults in place, all but its clock error.
func (r Radio) transmit(loop []complex128, sampleRateHz float64, rng *rand.Rand) {
	toI, toQ := r.IQ.qBranch()
	for n, x := range loop {
		loop[n] = complex(real(x)+toI*imag(x), toQ*imag(x)) + r.Leakage
	}
	r.PhaseNoise.apply(loop, sampleRateHz, rng)
	r.Amplifier.apply(loop)
}

// mixer is a receiver's I/Q imbalance and leakage, ready for the hot path.
type mixer struct{ qBranch, leakage iq }

func (r Radio) mixer(signalRMS float64) mixer {
	return mixer{toIQ(complex(r.IQ.qBranch())), toIQ(r.Leakage * complex(signalRMS, 0))}
}

func (m mixer) apply(x iq) (i, q float32) {
	return x.i + x.q*m.qBranch.i + m.leakage.i, x.q*m.qBranch.q + m.leakage.q
}

// IQImbalance is the error of a mixer's Q branch against its I branch: I + jQ becomes I + j·g·e^(jφ)·Q.
type IQImbalance struct{ GainDB, PhaseDeg float64 }

// qBranch gives the shares of the input's Q that reach the output's I and Q.
func (b IQImbalance) qBranch() (toI, toQ float64) {
	branch := 1i * cmplx.Rect(Amplitude(b.GainDB), b.PhaseDeg*math.Pi/180)
	return real(branch), imag(branch)
}

// PhaseNoise is an oscillator's jitter: Gaussian, with a one-pole spectrum.
type PhaseNoise struct{ RMSDeg, BandwidthHz float64 }

// apply turns each sample by φ(n) = a·φ(n−1) + σ·√(1−a²)·w(n), which joins up at the ends of the loop.
func (p PhaseNoise) apply(loop []complex128, sampleRateHz float64, rng *rand.Rand) {
	if p.RMSDeg == 0 {
		return
	}
	a := math.Exp(-2 * math.Pi * p.BandwidthHz / sampleRateHz)
	deviation := p.RMSDeg * math.Pi / 180 * math.Sqrt(1-a*a)
	kicks := make([]float64, len(loop))
	phase := 0.0
	for n := range kicks {
		kicks[n] = deviation * rng.NormFloat64()
		phase = a*phase + kicks[n]
	}
	phase /= 1 - math.Pow(a, float64(len(loop))) // The one start that the same kicks lead back to.
	for n, kick := range kicks {
		phase = a*phase + kick
		loop[n] *= cmplx.Rect(1, phase)
	}
}

// Amplifier is Rapp's model: y = x / (1 + (|x|/A)^2p)^(1/2p).
type Amplifier struct {
	// BackoffDB is A² over unit power.
	BackoffDB float64
	// Smoothness is p. 0 stands for a linear amplifier.
	Smoothness float64
}

func (a Amplifier) apply(x []complex128) {
	if a.Smoothness == 0 {
		return
	}
	// Two powers a sample would be slow, so the gain is interpolated over |x|²/(|x|² + A²), which runs from 0 to 1.
	const steps = 4096
	var gains [steps + 1]float64
	for i := range steps {
		gains[i] = math.Pow(1+math.Pow(float64(i)/float64(steps-i), a.Smoothness), -0.5/a.Smoothness)
	}
	saturation := math.Pow(10, a.BackoffDB/10)
	for n, sample := range x {
		step := steps * power(sample) / (power(sample) + saturation)
		i := int(step)
		x[n] *= complex(gains[i]+(step-float64(i))*(gains[i+1]-gains[i]), 0)
	}
}

// Amplitude converts decibels to a ratio of amplitudes.
func Amplitude(dB float64) float64 { return math.Pow(10, dB/20) }

func power(x complex128) float64 { return real(x)*real(x) + imag(x)*imag(x) }
