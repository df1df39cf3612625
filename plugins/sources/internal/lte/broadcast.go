package lte

import (
	"slices"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
)

// putPBCH writes this frame's quarter of the coded broadcast message into subframe 0 (§6.6.4).
func (c Cell) putPBCH(g cellular.Grid, message []byte) {
	values := cellular.QPSK.Map(c.pbchBits(message))
	for symbol := 7; symbol <= 10; symbol++ {
		center := clearCenter(g[symbol])
		for row := range center {
			if symbol > 8 || !c.keptForCRS(row) {
				center[row], values = values[0], values[1:]
			}
		}
	}
}

// pbchBits returns this frame's 480 coded and scrambled bits (§6.6.1; TS 36.212 §5.3.1).
func (c Cell) pbchBits(message []byte) []byte {
	const frameBits = 480
	coded := encodeTailBiting(message)
	bits := cellular.Gold(uint32(c.ID), 4*frameBits)
	for i := range bits {
		bits[i] ^= coded[i%len(coded)]
	}
	return bits[c.FrameNumber%4*frameBits:][:frameBits]
}

// masterInformation returns the 24 bits of the MIB, with normal PHICH duration, and their CRC-16.
func (c Cell) masterInformation() []byte {
	width := slices.Index([]int{6, 15, 25, 50, 75, 100}, c.ResourceBlocks)
	message := uint64(width<<21|c.PHICHResource<<18|c.FrameNumber/4<<10) << 16
	remainder := message
	for bit := 39; bit >= 16; bit-- {
		if remainder>>bit&1 == 1 {
			remainder ^= 0x11021 << (bit - 16)
		}
	}
	bits := make([]byte, 40)
	for i := range bits {
		bits[i] = byte((message | remainder) >> (39 - i) & 1)
	}
	return bits
}

// encodeTailBiting returns the three streams of the rate-1/3 convolutional code, each interleaved,
// one after another (TS 36.212 §5.1.3.1 and §5.1.4.2).
func encodeTailBiting(bits []byte) []byte {
	var coded []byte
	for _, delays := range [][]int{{0, 2, 3, 5, 6}, {0, 1, 2, 3, 6}, {0, 1, 2, 4, 6}} {
		for _, n := range subBlockOrder(len(bits)) {
			var parity byte
			for _, delay := range delays {
				parity ^= bits[(n-delay+len(bits))%len(bits)]
			}
			coded = append(coded, parity)
		}
	}
	return coded
}

// subBlockOrder lists 0..n−1 as the sub-block interleaver reads them out (TS 36.212 §5.1.4.2.1).
func subBlockOrder(n int) []int {
	columns := [...]int{
		1, 17, 9, 25, 5, 21, 13, 29, 3, 19, 11, 27, 7, 23, 15, 31,
		0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30,
	}
	padding := (len(columns) - n%len(columns)) % len(columns)
	order := make([]int, 0, n)
	for _, column := range columns {
		for i := column - padding; i < n; i += len(columns) {
			if i >= 0 {
				order = append(order, i)
			}
		}
	}
	return order
}
