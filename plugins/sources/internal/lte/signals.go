package lte

import (
	"math"
	"math/cmplx"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
)

const syncLength = 62

// putSync writes the SSS and PSS of subframe 0 or 5, with five empty rows on each side.
func (c Cell) putSync(g cellular.Grid, subframe int) {
	const margin = (centralRows - syncLength) / 2
	copy(clearCenter(g[5])[margin:], sss(c.ID, subframe))
	copy(clearCenter(g[6])[margin:], pss(c.ID))
}

// pss is a Zadoff-Chu sequence of length 63 without its middle value (§6.11.1.1).
func pss(cellID int) []complex128 {
	root := [3]int{25, 29, 34}[cellID%3]
	d := make([]complex128, 0, syncLength)
	for m := range syncLength + 1 {
		if m != syncLength/2 {
			d = append(d, cmplx.Rect(1, -math.Pi*float64(root*m*(m+1))/63))
		}
	}
	return d
}

// sss interleaves two scrambled shifts of one m-sequence, which swap in subframe 5 (§6.11.2.1).
func sss(cellID, subframe int) []complex128 {
	const period = 31
	sequence := func(taps uint32) []byte { return cellular.ShiftRegister(5, taps, 0b10000, 2*period) }
	s, c, z := sequence(0b00101), sequence(0b01001), sequence(0b10111)

	group, sector := cellID/3, cellID%3
	q := (group + group/30*(group/30+1)/2) / 30
	m := group + q*(q+1)/2
	even := m % period
	odd := (even + m/period + 1) % period
	if subframe == 5 {
		even, odd = odd, even
	}
	d := make([]complex128, 0, syncLength)
	for n := range period {
		d = append(d, cellular.Sign(s[n+even]^c[n+sector]), cellular.Sign(s[n+odd]^c[n+sector+3]^z[n+even%8]))
	}
	return d
}

// putCRS writes the cell-specific reference signal of port 0 (§6.10.1).
func (c Cell) putCRS(g cellular.Grid, subframe int) {
	const widestBlocks = 110
	for _, symbol := range []int{0, 4, 7, 11} {
		slot, l := 2*subframe+symbol/7, symbol%7
		cInit := (7*(slot+1)+l+1)*(2*c.ID+1)<<10 + 2*c.ID + 1
		firstRow := (c.ID + 3*l/4) % 6
		r := cellular.GoldQPSK(uint32(cInit), widestBlocks+c.ResourceBlocks)
		for m, value := range r[widestBlocks-c.ResourceBlocks:] {
			g[symbol][firstRow+6*m] = value
		}
	}
}

// keptForCRS tells whether port 0 or 1 could use a row in a symbol that holds reference signals.
// Control and broadcast channels avoid both, however many ports there are.
func (c Cell) keptForCRS(row int) bool { return row%3 == c.ID%3 }
