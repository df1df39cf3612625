package wifi

import (
	"slices"

	"gonum.org/v1/gonum/cmplxs"
)

// VHTSampleRateHz is the rate of [VHTStream]'s output.
const VHTSampleRateHz = 20e6

// vhtHeaderSamples adds two symbols of SIG-A, two of training and one of SIG-B to 802.11a's header.
const vhtHeaderSamples = headerSamples + 5*symbolSamples

// mcs6 is 64-QAM at rate 3/4.
var mcs6 = rate{toneBits: 6, dataBits: 234, keep: "111001"}

// vhtLongTraining widens 802.11a's field by two tones on each side (§22.3.8.3.5).
var vhtLongTraining = slices.Concat([]complex128{1, 1}, longTraining, []complex128{-1, -1})

// vhtPacket is one 802.11ac PPDU to a station: 20 MHz, one stream, MCS 6, convolutional code, long guard.
type vhtPacket struct {
	payload   []byte // The A-MPDU before its padding.
	scrambler int    // 1 to 127.
}

// samples returns the packet at unit power, with one sample more than its fields hold.
func (p vhtPacket) samples() []complex128 {
	symbols := mcs6.symbols(len(p.payload))
	// SIGNAL names the length that would keep an 802.11a station quiet for as long (§22.3.8.2.4).
	b := newBurst(signalBits(rates[6], 3*symbols+12), vhtHeaderSamples+symbols*symbolSamples)
	signalA := legacyTones.points(signalABits(), rates[6])
	cmplxs.Scale(1i, signalA[1]) // The quarter turn marks the packet as VHT.
	b.addSymbol(signalA[0], 0)
	b.addSymbol(signalA[1], 0)
	b.addField(shortTraining, guardSamples, symbolSamples)

	b.use(vhtTones)
	b.addField(vhtLongTraining, guardSamples, symbolSamples)
	b.addSymbol(vhtTones.points(appendBits(p.signalBBits(), 0, tailBits), rates[6])[0], 0)
	for n, points := range vhtTones.points(p.dataBits(), mcs6) {
		b.addSymbol(points, n)
	}
	return b.samples
}

// signalABits describes the transmission (§22.3.8.3.3). The fields that are not named here are 0.
func signalABits() []byte {
	const (
		reserved  = 1<<2 | 1<<23 | 1<<33
		toStation = 63 << 4 // The group ID.
		mcs       = 6 << 28
	)
	field := appendBits(nil, reserved|toStation|mcs, 34)
	return appendBits(append(field, crc8(field)...), 0, tailBits)
}

// signalBBits gives the payload's length in words, and three reserved bits (§22.3.8.3.6).
func (p vhtPacket) signalBBits() []byte {
	return appendBits(nil, (len(p.payload)+3)/4|0b111<<17, 20)
}

// dataBits pads the payload to whole symbols, scrambles it, and only then adds the tail (§22.3.10).
func (p vhtPacket) dataBits() []byte {
	endOfFrame := []byte{0x01, 0x00, 0x79, 0x4e} // The delimiter of an empty subframe.
	symbols := mcs6.symbols(len(p.payload))
	data := make([]byte, serviceBits/2, symbols*mcs6.dataBits)
	data = appendOctets(append(data, crc8(p.signalBBits())...), p.payload)
	data = appendOctets(data, slices.Repeat(endOfFrame, (mcs6.capacity(symbols)-len(p.payload))/len(endOfFrame)))
	data = data[:cap(data)]
	scramble(data[:len(data)-tailBits], p.scrambler)
	return data
}

// crc8 divides by x⁸ + x² + x + 1 from a register of ones, and returns the remainder inverted, highest bit first.
func crc8(data []byte) []byte {
	register := byte(0xff)
	for _, bit := range data {
		register = register<<1 ^ (register>>7^bit)*0b111
	}
	check := appendBits(nil, int(^register), 8)
	slices.Reverse(check)
	return check
}
