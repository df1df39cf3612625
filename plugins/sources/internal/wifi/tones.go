package wifi

import "math"

// Tone k of a symbol lies at index k + edgeTone.
const (
	edgeTone  = 26
	usedTones = 2 * edgeTone
	dataTones = 48
)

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

// symbolTones puts interleaved bits on the data tones of the given symbol, among its four pilots.
func symbolTones(bits []byte, toneBits, symbol int) []complex128 {
	pilot := complex(1-2*float64(pilotFlips[symbol%len(pilotFlips)]), 0)
	tones := make([]complex128, usedTones+1)
	for i := range tones {
		switch i - edgeTone {
		case 0:
		case -21, -7, 7:
			tones[i] = pilot
		case 21:
			tones[i] = -pilot
		default:
			tones[i], bits = constellationPoint(bits[:toneBits]), bits[toneBits:]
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
