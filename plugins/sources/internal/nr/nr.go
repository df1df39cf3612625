// Package nr makes 5G NR downlink frames: FR1, FDD, 15 kHz spacing, one antenna port (TS 38.211).
// Synchronisation and reference signals and phase compensation are exact. PBCH, PDCCH and PDSCH carry
// random bits in the standard's places.
package nr

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/cmplxs"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
)

// CellIDs counts the values of [Cell.ID].
const CellIDs = 1008

// Cell describes one cell.
type Cell struct {
	ID int
	// ResourceBlocks is at least 20, the width of a synchronisation block.
	ResourceBlocks int
	// CarrierHz sets the phase compensation. 0 turns it off.
	CarrierHz int64
	// AdditionalDMRS counts a slot's reference symbols after the first, 0 to 3.
	AdditionalDMRS int
	// CDMGroups counts the groups without data: with 1, data fills the odd rows of a reference
	// symbol; with 2, they are empty and the reference is 3 dB stronger.
	CDMGroups int
	Traffic   cellular.Traffic
}

// Subframes returns so many milliseconds from subframe first on, at [cellular.SampleRateHz] and of about
// unit power at full load. Subframe 10 starts the next frame.
func (c Cell) Subframes(first, count int, rng *rand.Rand) []complex128 {
	g := c.grid(first, count, rng)
	c.compensatePhase(g)
	return g.Modulate(cellular.UsedCenter)
}

// grid lays the data first, and the synchronisation blocks over it. At 15 kHz a slot is a subframe.
func (c Cell) grid(first, count int, rng *rand.Rand) cellular.Grid {
	g := cellular.NewGrid(count*cellular.SubframeSymbols, c.ResourceBlocks)
	for i := range count {
		slot := (first + i) % cellular.Subframes
		c.putCORESET(g.Subframe(i), slot, rng)
		c.putPDSCH(g.Subframe(i), slot, rng)
	}
	for i := range count {
		if slot := (first + i) % cellular.Subframes; slot < syncSlots {
			c.putSyncBlocks(g.Subframe(i), slot, rng)
		}
	}
	return g
}

// compensatePhase turns each symbol back by the carrier's phase at the end of its cyclic prefix (§5.4).
func (c Cell) compensatePhase(g cellular.Grid) {
	size := cellular.FFTSize(c.ResourceBlocks)
	rateHz := int64(size * cellular.SpacingHz)
	for l, symbol := range g {
		elapsed := int64(cellular.BodyStart(size, l%cellular.SubframeSymbols))
		turns := float64(c.CarrierHz*elapsed%rateHz) / float64(rateHz)
		cmplxs.Scale(cmplx.Rect(1, -2*math.Pi*turns), symbol)
	}
}
