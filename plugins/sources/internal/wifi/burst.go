package wifi

import "rf-exp.example/rf-exp.git/plugins/sources/internal/ofdm"

// burst gathers a packet's fields at unit power. Each fades in and out over one sample that it shares with
// its neighbour (§17.3.2.4), so there is always one sample more than the fields hold.
type burst struct {
	samples   []complex128
	modulator *ofdm.Modulator
	// symbols counts those with pilots so far.
	symbols int
}

// newBurst starts a packet of so many samples as both standards do: two training fields and SIGNAL.
func newBurst(signal []byte, samples int) *burst {
	b := &burst{samples: make([]complex128, 1, 1+samples)}
	b.use(legacyTones)
	b.addField(shortTraining, 0, trainingSamples)
	b.addField(longTraining, 2*guardSamples, trainingSamples)
	b.addSymbol(legacyTones.points(signal, rates[6])[0], 0)
	return b
}

// use keeps the power of the fields that follow, which have the plan's count of tones.
func (b *burst) use(plan tonePlan) { b.modulator = ofdm.NewModulator(fftSize, plan.gain()) }

func (b *burst) addField(tones []complex128, guard, samples int) {
	edge := len(b.samples) - 1
	fading := b.samples[edge]
	b.samples = b.modulator.Append(b.samples[:edge], tones, guard, samples+1)
	b.samples[edge] = b.samples[edge]/2 + fading
	b.samples[len(b.samples)-1] /= 2
}

func (b *burst) addSymbol(points []complex128, pilotShift int) {
	b.addField(symbolTones(points, b.symbols, pilotShift), guardSamples, symbolSamples)
	b.symbols++
}
