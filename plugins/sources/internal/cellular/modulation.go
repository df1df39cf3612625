package cellular

import (
	"math"
	"math/rand/v2"
)

// Modulation is a square constellation of unit mean power, named by its bits per symbol
// (TS 36.211 §7.1, TS 38.211 §5.1).
type Modulation int

// The constellations that LTE and NR share.
const (
	QPSK  Modulation = 2
	QAM16 Modulation = 4
	QAM64 Modulation = 6
)

// Map turns bits, one a byte, into symbols.
func (m Modulation) Map(bits []byte) []complex128 {
	symbols := make([]complex128, len(bits)/int(m))
	for i := range symbols {
		var word uint64
		for b, bit := range bits[i*int(m):][:m] {
			word |= uint64(bit) << b
		}
		symbols[i] = m.symbol(word)
	}
	return symbols
}

// Fill sets every cell to a symbol of random bits, which stand for coded and scrambled data.
func (m Modulation) Fill(cells []complex128, rng *rand.Rand) {
	for i := range cells {
		cells[i] = m.symbol(rng.Uint64())
	}
}

// symbol maps the low bits of word, first bit lowest. Even bits choose I, and odd bits Q.
func (m Modulation) symbol(word uint64) complex128 {
	rms := math.Sqrt(2 * float64(int(1)<<m-1) / 3)
	return complex(m.level(word)/rms, m.level(word>>1)/rms)
}

// level gives s0·(4 − s2·(2 − s4)) for 64-QAM, and likewise for the others, where s = 1 − 2·bit.
func (m Modulation) level(word uint64) float64 {
	level := 0
	for b, step := int(m)-2, 1; b >= 0; b, step = b-2, 2*step {
		level = (1 - 2*int(word>>b&1)) * (step - level)
	}
	return float64(level)
}
