// Package lte makes LTE downlink frames: FDD, normal cyclic prefix, one antenna port (TS 36.211).
// Synchronisation and reference signals, PBCH and PCFICH are exact. PDCCH and PDSCH carry random bits
// in the standard's places, and PHICH is silent.
package lte

import (
	"math/rand/v2"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
)

// CellIDs and FrameNumbers count the values of [Cell.ID] and [Cell.FrameNumber].
const (
	CellIDs      = 504
	FrameNumbers = 1024
)

// Cell describes one cell.
type Cell struct {
	ID int
	// ResourceBlocks is 6, 15, 25, 50, 75 or 100.
	ResourceBlocks int
	// FrameNumber is that of the frame that starts with subframe 0.
	FrameNumber int
	// ControlFormat is the CFI, 1 to 3.
	ControlFormat int
	// PHICHResource is 0 to 3, for Ng = 1/6, 1/2, 1 and 2.
	PHICHResource int
	// EmptySubframe5 leaves out that subframe's data, as the reference channels of TS 36.101 do.
	EmptySubframe5 bool
	Traffic        cellular.Traffic
}

// Subframes returns so many milliseconds from subframe first on, at [cellular.SampleRateHz] and of about
// unit power at full load. Subframe 10 starts the next frame.
func (c Cell) Subframes(first, count int, rng *rand.Rand) []complex128 {
	return c.grid(first, count, rng).Modulate(cellular.EmptyCenter)
}

// grid lays the data first, and then over it everything that the data must avoid.
func (c Cell) grid(first, count int, rng *rand.Rand) cellular.Grid {
	all, firstFrame := cellular.NewGrid(count*cellular.SubframeSymbols, c.ResourceBlocks), c.FrameNumber
	for i := range count {
		g, subframe := all.Subframe(i), (first+i)%cellular.Subframes
		c.FrameNumber = (firstFrame + (first+i)/cellular.Subframes) % FrameNumbers
		if subframe != 5 || !c.EmptySubframe5 {
			c.Traffic.Schedule(g[c.controlSymbols():], rng)
		}
		if subframe%5 == 0 {
			c.putSync(g, subframe)
		}
		if subframe == 0 {
			c.putPBCH(g, c.masterInformation())
		}
		c.putPCFICH(g, subframe)
		c.putPDCCH(g, rng)
		c.putCRS(g, subframe)
	}
	return all
}

func (c Cell) rows() int { return c.ResourceBlocks * cellular.BlockRows }

// centralRows is the width of the band that holds the synchronisation signals and the PBCH.
const centralRows = 72

// clearCenter empties the central band of a symbol, and returns it.
func clearCenter(symbol []complex128) []complex128 {
	center := symbol[(len(symbol)-centralRows)/2:][:centralRows]
	clear(center)
	return center
}
