package lte

import (
	"math/rand/v2"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
)

// reg is a resource-element group: four cells of one symbol, from a row upward (§6.2.4).
type reg struct{ symbol, row int }

const (
	regCells = 4
	cceREGs  = 9 // Groups in a control channel element.
)

// controlSymbols is the length of the control region, which narrow carriers stretch (§6.7).
func (c Cell) controlSymbols() int {
	if c.ResourceBlocks <= 10 {
		return c.ControlFormat + 1
	}
	return c.ControlFormat
}

// putREG writes the first four values. In symbol 0 they spread over six rows.
func (c Cell) putREG(g cellular.Grid, at reg, values []complex128) {
	row := at.row
	for _, value := range values[:regCells] {
		if at.symbol == 0 && c.keptForCRS(row) {
			row++
		}
		g[at.symbol][row] = value
		row++
	}
}

// putPCFICH announces the control format (§6.7; TS 36.212 §5.3.4).
func (c Cell) putPCFICH(g cellular.Grid, subframe int) {
	bits := cellular.Gold(uint32((subframe+1)*(2*c.ID+1)<<9+c.ID), 32)
	for i := range bits {
		if i%3 != c.ControlFormat-1 {
			bits[i] ^= 1
		}
	}
	values := cellular.QPSK.Map(bits)
	for i, at := range c.pcfichREGs() {
		c.putREG(g, at, values[i*regCells:])
	}
}

func (c Cell) pcfichREGs() []reg {
	regs := make([]reg, 4)
	for i := range regs {
		regs[i].row = 6 * (c.ID + i*c.ResourceBlocks/2) % c.rows()
	}
	return regs
}

// phichREGs lists the groups kept for acknowledgements (§6.9.3).
func (c Cell) phichREGs() []reg {
	free := c.freeREGs(1, c.pcfichREGs())
	sixthsOfNg := [4]int{1, 3, 6, 12}[c.PHICHResource]
	var regs []reg
	for group := range (sixthsOfNg*c.ResourceBlocks + 47) / 48 {
		for i := range 3 {
			regs = append(regs, free[(c.ID+group+i*len(free)/3)%len(free)])
		}
	}
	return regs
}

// pdcchREGs lists the remaining groups so that each nine in turn make a control channel element (§6.8.5).
func (c Cell) pdcchREGs() []reg {
	free := c.freeREGs(c.controlSymbols(), append(c.pcfichREGs(), c.phichREGs()...))
	order := subBlockOrder(len(free))
	regs := make([]reg, len(free))
	for i, at := range free {
		regs[order[(i+c.ID)%len(free)]] = at
	}
	return regs
}

// freeREGs lists the groups of the first symbols that are not taken, by row and then by symbol.
func (c Cell) freeREGs(symbols int, taken []reg) []reg {
	var regs []reg
	for row := range c.rows() {
		for symbol := range symbols {
			starts := symbol == 0 && row%6 == 0 || symbol > 0 && row%regCells == 0
			if at := (reg{symbol, row}); starts && !slices.Contains(taken, at) {
				regs = append(regs, at)
			}
		}
	}
	return regs
}

// putPDCCH fills the control channel elements in use. The others carry no power.
func (c Cell) putPDCCH(g cellular.Grid, rng *rand.Rand) {
	regs := c.pdcchREGs()
	first, end := cellular.Allocate(len(regs)/cceREGs, c.Traffic.ControlLoad, rng)
	values := make([]complex128, regCells)
	for _, at := range regs[first*cceREGs : end*cceREGs] {
		cellular.QPSK.Fill(values, rng)
		c.putREG(g, at, values)
	}
}
