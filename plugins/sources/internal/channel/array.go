package channel

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/mat"

	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/sdk/random"
)

const (
	// echoTaps is the length of the filter that stands for one antenna's paths, and echoBand the share of
	// the sampled band that it is fitted to. NR fills 95.4% at 20 MS/s.
	echoTaps = 48
	echoBand = 0.954
	// jitterSamples is the period of a receiver's phase noise.
	jitterSamples = 1 << 16
)

// ArrayLink is everything between a waveform and the samples of several synchronised receivers.
type ArrayLink struct {
	Room        Room
	Transmitter Radio
	// Receivers holds a radio for each of the room's antennas. All run on the first one's clock.
	Receivers []Radio
	// WaveformRateHz is the rate of what is sent, and SampleRateHz that of the receivers.
	WaveformRateHz, SampleRateHz float64
	// GainDB is the receivers' gain.
	GainDB float64
}

// Array is an [ArrayLink] with all that its waveforms share worked out. It is safe for concurrent use.
type Array struct {
	link       ArrayLink
	fading     fading
	clockError float64
	// filter is the receivers' low-pass filter, which also applies the offset between the sample clocks.
	filter *dsp.Resampler
	// delays has a column of echoTaps weights for each of the model's taps.
	delays *mat.Dense
	// jitters holds a loop of phase noise for each receiver.
	jitters [][jitterSamples]iq
}

// NewArray prepares a link. The seed decides the receivers' phase noise.
func NewArray(link ArrayLink, seed uint64) *Array {
	clockError := link.Transmitter.clockErrorAt(link.Receivers[0])
	a := &Array{
		link:       link,
		fading:     link.Room.fading(),
		clockError: clockError,
		filter:     dsp.NewSharpResampler(link.WaveformRateHz*(1+clockError), link.SampleRateHz),
		jitters:    make([][jitterSamples]iq, len(link.Receivers)),
	}
	delaysNs := link.Room.Model.delaysNs
	positions := make([]float64, len(delaysNs))
	for tap, delayNs := range delaysNs { // Later echoes read earlier samples. They straddle the filter's middle.
		positions[tap] = (echoTaps-1)/2.0 + (slices.Max(delaysNs)/2-delayNs)*link.SampleRateHz/1e9
	}
	a.delays = fitInterpolators(echoTaps, echoBand, positions)
	for i, receiver := range link.Receivers {
		jitter := slices.Repeat([]complex128{1}, jitterSamples)
		receiver.PhaseNoise.apply(jitter, link.SampleRateHz, random.New(seed, "jitter", i))
		for n, turn := range jitter {
			a.jitters[i][n] = toIQ(turn)
		}
	}
	return a
}

// WaveformSamples is the length of waveform that a recording of so many samples needs.
func (a *Array) WaveformSamples(samples int) int { return a.filter.InputLength(samples + echoTaps - 1) }

// Receive records so many samples of a waveform, which has about unit power and [Array.WaveformSamples],
// and which it spoils. The seed decides the channel and all noise.
func (a *Array) Receive(waveform []complex128, samples int, seed uint64) *ArrayReception {
	a.link.Transmitter.transmit(waveform, a.link.WaveformRateHz, random.New(seed, "transmitter"))
	shift(waveform, a.clockError*a.link.Room.CarrierHz/a.link.WaveformRateHz)
	sent := Resample(a.filter, waveform, samples+echoTaps-1)
	if energy := real(cmplxs.Dot(sent, sent)); energy > 0 {
		cmplxs.ScaleReal(math.Sqrt(float64(len(sent))/energy), sent)
	}
	return a.newReception(sent, a.drawEchoes(random.New(seed, "paths")), seed)
}

// drawEchoes gives each antenna's filter: its sample n is Σ echo[k]·sent[n+k].
func (a *Array) drawEchoes(rng *rand.Rand) [][echoTaps]complex128 {
	level := Amplitude(a.link.GainDB - a.fading.drawLossDB(rng))
	echoes := make([][echoTaps]complex128, len(a.link.Receivers))
	for tap, gains := range a.fading.drawGains(rng) {
		for antenna, gain := range gains {
			for k := range echoTaps {
				echoes[antenna][k] += gain * complex(level*a.delays.At(k, tap), 0)
			}
		}
	}
	return echoes
}

// receivedPower is the mean over time and antennas. The autocorrelation of what was sent gives it
// at the cost of filtering for one antenna.
func receivedPower(sent []complex128, echoes [][echoTaps]complex128) float64 {
	total := 0.0
	for lag := range echoTaps {
		var paired complex128
		for _, echo := range echoes {
			paired += cmplxs.Dot(echo[:echoTaps-lag], echo[lag:])
		}
		term := real(paired * cmplxs.Dot(sent[:len(sent)-lag], sent[lag:]))
		if total += term; lag > 0 {
			total += term // The negative lag gives the conjugate.
		}
	}
	return total / float64(len(sent)*len(echoes))
}

// shift moves x up in frequency, in place.
func shift(x []complex128, turnsPerSample float64) {
	turn, step := complex(1, 0), cmplx.Rect(1, 2*math.Pi*turnsPerSample)
	for n := range x {
		x[n] *= turn
		turn *= step
	}
}

// Resample returns so many samples at the resampler's new rate. x has its InputLength.
func Resample(r *dsp.Resampler, x []complex128, samples int) []complex128 {
	in, out := make([]float32, 2*len(x)), make([]float32, 2*samples)
	for n, sample := range x {
		in[2*n], in[2*n+1] = float32(real(sample)), float32(imag(sample))
	}
	r.Resample(out, in, 2)
	y := make([]complex128, samples)
	for n := range y {
		y[n] = complex(float64(out[2*n]), float64(out[2*n+1]))
	}
	return y
}
