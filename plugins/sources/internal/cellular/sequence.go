package cellular

import "math/bits"

// Gold returns the first n bits, one a byte, of the pseudo-random sequence with the initial state
// cInit (TS 36.211 §7.2, TS 38.211 §5.2.1).
func Gold(cInit uint32, n int) []byte {
	const discarded = 1600
	c := ShiftRegister(31, 0b1001, 1, discarded+n)[discarded:]
	for i, bit := range ShiftRegister(31, 0b1111, cInit, discarded+n)[discarded:] {
		c[i] ^= bit
	}
	return c
}

// GoldQPSK returns n reference symbols, each made of two [Gold] bits.
func GoldQPSK(cInit uint32, n int) []complex128 {
	return QPSK.Map(Gold(cInit, 2*n))
}

// ShiftRegister returns x(0..n−1), where x(i) is bit i of start for i < degree, and x(i+degree) is
// the parity of those x(i+d) for which bit d of taps is set.
func ShiftRegister(degree int, taps, start uint32, n int) []byte {
	x := make([]byte, n)
	state := start & (1<<degree - 1)
	for i := range x {
		x[i] = byte(state & 1)
		state = state>>1 | uint32(bits.OnesCount32(state&taps)&1)<<(degree-1)
	}
	return x
}

// Sign maps the bit 0 to +1, and 1 to −1.
func Sign(bit byte) complex128 {
	return complex(1-2*float64(bit), 0)
}
