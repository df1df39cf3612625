package nr

import (
	"math/rand/v2"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
)

// The layout of a synchronisation block (table 7.4.3.1-1).
const (
	ssbSymbols = 4
	ssbBlocks  = 20
	ssbRows    = ssbBlocks * cellular.BlockRows
	syncRow    = 56
	syncLength = 127
	// pbchSideRows is the width of the PBCH on each side of the SSS.
	pbchSideRows = 48
)

// syncSlots counts the slots at the start of a frame that hold synchronisation blocks.
const syncSlots = 2

// putSyncBlocks writes a slot's two blocks of case A (TS 38.213 §4.1) in the middle of the carrier. No data
// stays in a resource block that they touch.
func (c Cell) putSyncBlocks(g cellular.Grid, slot int, rng *rand.Rand) {
	rows := len(g[0])
	firstRow := (rows - ssbRows) / 2
	untouched := firstRow - firstRow%cellular.BlockRows
	for i, firstSymbol := range []int{2, 8} {
		for l, values := range syncBlock(c.ID, 2*slot+i, rng) {
			symbol := g[firstSymbol+l]
			clear(symbol[untouched : rows-untouched])
			copy(symbol[firstRow:], values)
		}
	}
}

// syncBlock returns one SS/PBCH block of the first half frame (§7.4.3.1).
func syncBlock(cellID, index int, rng *rand.Rand) cellular.Grid {
	block := cellular.NewGrid(ssbSymbols, ssbBlocks)
	copy(block[0][syncRow:], pss(cellID))
	copy(block[2][syncRow:], sss(cellID))
	r := pbchDMRS(cellID, index)
	for _, pbch := range [][]complex128{block[1], block[2][:pbchSideRows], block[2][ssbRows-pbchSideRows:], block[3]} {
		cellular.QPSK.Fill(pbch, rng)
		for row := cellID % 4; row < len(pbch); row += 4 {
			pbch[row], r = r[0], r[1:]
		}
	}
	return block
}

// pss is one of three shifts of an m-sequence (§7.4.2.2).
func pss(cellID int) []complex128 {
	return shiftedSigns(0b10001, 0b1110110, 43*(cellID%3))
}

// sss is the product of two shifted m-sequences (§7.4.2.3).
func sss(cellID int) []complex128 {
	group, sector := cellID/3, cellID%3
	d := shiftedSigns(0b10001, 1, 15*(group/112)+5*sector)
	for n, sign := range shiftedSigns(0b00011, 1, group%112) {
		d[n] *= sign
	}
	return d
}

// shiftedSigns returns one period of an m-sequence of degree 7, from x(shift) on.
func shiftedSigns(taps, start uint32, shift int) []complex128 {
	signs := make([]complex128, syncLength)
	for n, bit := range cellular.ShiftRegister(7, taps, start, shift+syncLength)[shift:] {
		signs[n] = cellular.Sign(bit)
	}
	return signs
}

// pbchDMRS is a block's reference signal (§7.4.1.4.1).
func pbchDMRS(cellID, index int) []complex128 {
	return cellular.GoldQPSK(uint32((index+1)*(cellID/4+1)<<11+(index+1)<<6+cellID%4), 144)
}
