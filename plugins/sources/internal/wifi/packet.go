// Package wifi makes 802.11a and 802.11ac packets, exact to the bit. Clauses in §17 are those of
// IEEE 802.11a-1999, and those in §22 of IEEE 802.11ac-2013. The sample rate equals the width.
// 802.11a's samples are the same at 5, 10 and 20 MHz: only the clock differs.
package wifi

import "math/bits"

// A packet is two training fields, the SIGNAL symbol, and data symbols. Lengths are in samples.
const (
	fftSize         = 64
	guardSamples    = 16
	symbolSamples   = guardSamples + fftSize
	trainingSamples = 2 * symbolSamples
	headerSamples   = 2*trainingSamples + symbolSamples
)

// The data field wraps the payload in these.
const (
	serviceBits = 16
	tailBits    = 6
)

// rate is a modulation and a code rate (§17.3.2.2).
type rate struct {
	signal   int    // The RATE field, first bit lowest.
	toneBits int    // Coded bits on a tone.
	dataBits int    // Data bits in a symbol.
	keep     string // The puncturing mask.
}

// rates is keyed by the speed at 20 MHz, in Mb/s.
var rates = map[int]rate{
	6:  {0b1011, 1, 24, "11"},
	9:  {0b1111, 1, 36, "111001"},
	12: {0b1010, 2, 48, "11"},
	18: {0b1110, 2, 72, "111001"},
	24: {0b1001, 4, 96, "11"},
	36: {0b1101, 4, 144, "111001"},
	48: {0b1000, 6, 192, "1110"},
	54: {0b1100, 6, 216, "111001"},
}

// symbols counts the data symbols that a payload needs.
func (r rate) symbols(payloadBytes int) int {
	return (serviceBits + 8*payloadBytes + tailBits + r.dataBits - 1) / r.dataBits
}

// capacity is the longest payload, in bytes, that fits in so many data symbols.
func (r rate) capacity(symbols int) int {
	return (symbols*r.dataBits - serviceBits - tailBits) / 8
}

// packet is one 802.11a PPDU.
type packet struct {
	rate      rate
	payload   []byte // 1 to 4095 bytes.
	scrambler int    // 1 to 127.
}

// samples returns the packet at unit power, with one sample more than its fields hold.
func (p packet) samples() []complex128 {
	b := newBurst(signalBits(p.rate, len(p.payload)), headerSamples+symbolSamples*p.rate.symbols(len(p.payload)))
	for _, points := range legacyTones.points(p.dataBits(), p.rate) {
		b.addSymbol(points, 0)
	}
	return b.samples
}

// signalBits gives the rate and the length, with even parity (§17.3.4).
func signalBits(r rate, lengthBytes int) []byte {
	field := r.signal | lengthBytes<<5
	parity := bits.OnesCount(uint(field)) % 2
	return appendBits(nil, field|parity<<17, 18+tailBits)
}

// dataBits pads the payload to whole symbols and scrambles all but the tail (§17.3.5.1 to §17.3.5.4).
func (p packet) dataBits() []byte {
	data := make([]byte, serviceBits, p.rate.symbols(len(p.payload))*p.rate.dataBits)
	data = appendOctets(data, p.payload)
	tail := len(data)
	data = scramble(data[:cap(data)], p.scrambler)
	clear(data[tail : tail+tailBits])
	return data
}
