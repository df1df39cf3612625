package channel

import (
	"math"
	"math/rand/v2"
)

// blockSamples is the stretch over which the clocks' drift is held still. Blocks start at its multiples,
// so that a sample does not depend on where a read starts.
const blockSamples = 128

// Reception is an endless recording of a loop. It is safe for concurrent use.
type Reception struct {
	// loop holds I and Q in turn: one period, and then enough of the next for a block never to wrap.
	loop   []float32
	period int64
	// Sample n is the loop at the time start + n·(1 + clockError).
	start, clockError float64
	// The carrier offset turns it by startTurns + n·turnsPerSample. inBlock holds the turns from a block's start.
	startTurns, turnsPerSample float64
	inBlock                    [blockSamples]iq

	noiseSeed uint64
	noiseRMS  float32

	mixer mixer
}

func (l Link) newReception(loop []complex128, rng *rand.Rand) *Reception {
	clockError := l.Transmitter.clockErrorAt(l.Receiver)
	r := &Reception{
		loop:           make([]float32, 2*(len(loop)+blockSamples+delayTaps)),
		period:         int64(len(loop)),
		start:          rng.Float64() * float64(len(loop)),
		clockError:     clockError,
		startTurns:     rng.Float64(),
		turnsPerSample: clockError * l.CarrierHz / l.SampleRateHz,
		noiseSeed:      rng.Uint64(),
		noiseRMS:       float32(l.NoiseRMS),
		mixer:          l.Receiver.mixer(l.SignalRMS),
	}
	for n := range len(r.loop) / 2 {
		x := toIQ(loop[n%len(loop)])
		r.loop[2*n], r.loop[2*n+1] = x.i, x.q
	}
	for n := range r.inBlock {
		r.inBlock[n] = phasor(float64(n) * r.turnsPerSample)
	}
	return r
}

// Read fills out with I and Q in turn, from the sample at offset on.
func (r *Reception) Read(out []float32, offset int64) {
	var noise [blockSamples]iq
	for len(out) > 1 {
		skipped := int(offset % blockSamples)
		block, count := offset-int64(skipped), min(blockSamples-skipped, len(out)/2)
		r.resample(out[:2*count], block, skipped)
		sharedGaussian().fill(noise[:count], r.noiseRMS, r.noiseSeed, uint64(offset))
		r.mix(out, noise[:count], block, skipped)
		out, offset = out[2*count:], offset+int64(count)
	}
}

// resample reads the loop by the receiver's clock, from sample block+skipped on.
func (r *Reception) resample(out []float32, block int64, skipped int) {
	whole, fraction := math.Modf(r.start + float64(block) + float64(block)*r.clockError)
	first := int(int64(whole)%r.period) + skipped
	delayFilters()[int(fraction*delaySteps)].apply(out, r.loop[2*first:])
}

// mix turns the signal by the carrier offset, adds the noise, and passes both through the receiver's mixer.
func (r *Reception) mix(signal []float32, noise []iq, block int64, skipped int) {
	carrier := phasor(r.startTurns + float64(block)*r.turnsPerSample)
	mixer := r.mixer
	for n, turn := range r.inBlock[skipped:][:len(noise)] {
		pair := signal[2*n : 2*n+2 : 2*n+2]
		x := iq{pair[0], pair[1]}.times(carrier.times(turn)).plus(noise[n])
		pair[0], pair[1] = mixer.apply(x)
	}
}
