package wifi

import "math/bits"

// Bits are held one a byte, in the order sent.

// appendBits appends the low n bits of value, lowest first.
func appendBits(to []byte, value, n int) []byte {
	for i := range n {
		to = append(to, byte(value>>i&1))
	}
	return to
}

// appendOctets appends whole bytes, each with its lowest bit first.
func appendOctets(to, octets []byte) []byte {
	for _, octet := range octets {
		to = appendBits(to, int(octet), 8)
	}
	return to
}

// scramble adds the sequence of x⁷ + x⁴ + 1 to data in place, from a state of 1 to 127 (§17.3.5.4).
func scramble(data []byte, state int) []byte {
	for i := range data {
		bit := (state>>6 ^ state>>3) & 1
		state = (state<<1 | bit) & 127
		data[i] ^= byte(bit)
	}
	return data
}

// encode applies the rate-1/2 convolutional code, and then sends only the bits at which the repeating
// mask keep holds '1' (§17.3.5.5).
func encode(data []byte, keep string) []byte {
	coded := make([]byte, 0, 2*len(data))
	var register uint8 // Bit 6 is the newest.
	for i, bit := range data {
		register = register>>1 | bit<<6
		for j, generator := range [2]uint8{0o133, 0o171} {
			if keep[(2*i+j)%len(keep)] == '1' {
				coded = append(coded, byte(bits.OnesCount8(register&generator)&1))
			}
		}
	}
	return coded
}

// interleave spreads one symbol's coded bits over its tones and their bit positions (§17.3.5.6).
func interleave(coded []byte, toneBits, columns int) []byte {
	n, s := len(coded), max(1, toneBits/2)
	spread := make([]byte, n)
	for k, bit := range coded {
		i := n/columns*(k%columns) + k/columns
		spread[s*(i/s)+(i+n-columns*i/n)%s] = bit
	}
	return spread
}
