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

// Traffic is a station that sends one packet after another.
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
		payloadBytes := shortestPayloadBytes + rng.IntN(longestPayloadBytes-shortestPayloadBytes+1)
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

func randomPacket(r rate, payloadBytes int, rng *rand.Rand) packet {
	payload := make([]byte, payloadBytes)
	for i := range payload {
		payload[i] = byte(rng.Uint64())
	}
	return packet{rate: r, payload: payload, scrambler: 1 + rng.IntN(127)}
}
