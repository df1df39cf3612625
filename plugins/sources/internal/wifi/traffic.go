package wifi

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// Payloads are drawn from this range, as IP packets might be.
const (
	shortestPayloadBytes = 100
	longestPayloadBytes  = 1500
)

// RatesMbps lists the eight rates, named by their speed at 20 MHz.
func RatesMbps() []int { return slices.Sorted(maps.Keys(rates)) }

// Traffic is an 802.11a station that sends one packet after another.
type Traffic struct {
	// RatesMbps holds those of [RatesMbps] that each packet draws from.
	RatesMbps []int
	// GapSamples is the silence after each packet, at most 7,000.
	GapSamples int
}

// Loop returns whole packets with random payloads, at unit power while they last, to be played round
// and round. The last packet is sized to fill the loop, which so needs no padding beyond a fraction of
// a symbol. The loop must hold a gap and at least 560 samples more.
func (t Traffic) Loop(samples int, rng *rand.Rand) []complex128 {
	const fewestSymbols = 2 // They hold a payload at every rate.
	overhead := headerSamples + t.GapSamples
	loop := make([]complex128, samples)
	for start, last := 0, false; !last; {
		r := rates[t.RatesMbps[rng.IntN(len(t.RatesMbps))]]
		payloadBytes := drawPayloadBytes(rng)
		next := start + overhead + r.symbols(payloadBytes)*symbolSamples
		if last = samples-next < overhead+fewestSymbols*symbolSamples; last {
			payloadBytes = r.capacity((samples - start - overhead) / symbolSamples)
		}
		for i, sample := range randomPacket(r, payloadBytes, rng).samples() {
			loop[(start+i)%samples] += sample
		}
		start = next
	}
	return loop
}

// VHTStream returns a stretch of 802.11ac packets with random payloads, at unit power while they last.
// It starts anywhere in the first packet or in the gap that follows each.
func VHTStream(samples, gapSamples int, rng *rand.Rand) []complex128 {
	draw := func() []complex128 {
		const wordBytes = 4 // An A-MPDU is made of whole words.
		return vhtPacket{drawPayload(drawPayloadBytes(rng)/wordBytes*wordBytes, rng), drawScrambler(rng)}.samples()
	}
	gap := make([]complex128, gapSamples)
	x := append(draw(), gap...)
	x = slices.Grow(x[rng.IntN(len(x)):], samples)
	for len(x) <= samples {
		next := draw()
		x[len(x)-1] += next[0] // Neighbours share a sample.
		x = append(append(x, next[1:]...), gap...)
	}
	return x[:samples]
}

func randomPacket(r rate, payloadBytes int, rng *rand.Rand) packet {
	return packet{rate: r, payload: drawPayload(payloadBytes, rng), scrambler: drawScrambler(rng)}
}

func drawPayloadBytes(rng *rand.Rand) int {
	return shortestPayloadBytes + rng.IntN(longestPayloadBytes-shortestPayloadBytes+1)
}

func drawPayload(payloadBytes int, rng *rand.Rand) []byte {
	payload := make([]byte, payloadBytes)
	for i := range payload {
		payload[i] = byte(rng.Uint64())
	}
	return payload
}

func drawScrambler(rng *rand.Rand) int { return 1 + rng.IntN(127) }
