package wifi

import (
	"math"
	"slices"
)

// tonePlan is the layout of a symbol: its data tones, and the columns of their interleaver.
type tonePlan struct{ dataTones, columns int }

// The plans of 802.11a, and of 802.11ac at 20 MHz (§22.3.10.8).
var (
	legacyTones = tonePlan{48, 16}
	vhtTones    = tonePlan{52, 13}
)

// pilots lie at k = −21, −7, 7 and 21 in both plans.
var pilots = [...]complex128{1, 1, 1, -1}

// gain scales a symbol to unit power.
func (p tonePlan) gain() float64 { return 1 / math.Sqrt(float64(p.dataTones+len(pilots))) }

// points codes, interleaves and maps data, and returns the values of each symbol's data tones.
func (p tonePlan) points(data []byte, r rate) [][]complex128 {
	var symbols [][]complex128
	for coded := range slices.Chunk(encode(data, r.keep), p.dataTones*r.toneBits) {
		points := make([]complex128, 0, p.dataTones)
		for bits := range slices.Chunk(interleave(coded, r.toneBits, p.columns), r.toneBits) {
			points = append(points, constellationPoint(bits))
		}
		symbols = append(symbols, points)
	}
	return symbols
}

// The training fields' tones, from k = −26 (§17.3.3).
var (
	shortTraining = signedTones("00+000-000+000-000-000+0000000-000-000+000+000+000+00", complex(math.Sqrt(13.0/6), math.Sqrt(13.0/6)))
	longTraining  = signedTones("++--++-+-++++++--++-+-++++0+--++-+-+-----++--+-+-++++", 1)
)

// pilotFlips is 1 for each symbol whose pilots are negated, counting from SIGNAL (§17.3.5.9).
var pilotFlips = scramble(make([]byte, 127), 127)

func signedTones(signs string, amplitude complex128) []complex128 {
	tones := make([]complex128, len(signs))
	for i, sign := range signs {
		switch sign {
		case '+':
			tones[i] = amplitude
		case '-':
			tones[i] = -amplitude
		}
	}
	return tones
}

// symbolTones lays out the given symbol, with k = 0 in the middle. The pilots start at pilots[pilotShift].
func symbolTones(points []complex128, symbol, pilotShift int) []complex128 {
	polarity := complex(1-2*float64(pilotFlips[symbol%len(pilotFlips)]), 0)
	tones := make([]complex128, len(points)+len(pilots)+1)
	for i := range tones {
		switch i - len(tones)/2 {
		case 0:
		case -21, -7, 7, 21:
			tones[i] = polarity * pilots[pilotShift%len(pilots)]
			pilotShift++
		default:
			tones[i], points = points[0], points[1:]
		}
	}
	return tones
}

// constellationPoint maps the first half of the bits to I and the rest to Q, at unit mean power
// (§17.3.5.7). The mapping is not that of LTE and NR.
func constellationPoint(bits []byte) complex128 {
	if len(bits) == 1 {
		return complex(grayLevel(bits), 0)
	}
	rms := math.Sqrt(2 * float64(int(1)<<len(bits)-1) / 3)
	return complex(grayLevel(bits[:len(bits)/2])/rms, grayLevel(bits[len(bits)/2:])/rms)
}

// grayLevel reads a Gray code as one of the levels ..., −3, −1, 1, 3, ...
func grayLevel(bits []byte) float64 {
	rank := 0
	for _, bit := range bits {
		rank = rank<<1 | (rank&1 ^ int(bit))
	}
	return float64(2*rank + 1 - 1<<len(bits))
}
