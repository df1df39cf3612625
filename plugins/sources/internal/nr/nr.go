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

// Cell describes one frame of one cell.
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

// Frame returns 10 ms at [cellular.SampleRateHz], of about unit power at full load.
func (c Cell) Frame(rng *rand.Rand) []complex128 {
	frame := c.grid(rng)
	c.compensatePhase(frame)
	return frame.Modulate(cellular.UsedCenter)
}

// grid lays the data first, and the synchronisation blocks over it. At 15 kHz a slot is a subframe.
func (c Cell) grid(rng *rand.Rand) cellular.Grid {
	frame := cellular.NewGrid(cellular.Subframes*cellular.SubframeSymbols, c.ResourceBlocks)
	for slot := range cellular.Subframes {
		c.putCORESET(frame.Subframe(slot), slot, rng)
		c.putPDSCH(frame.Subframe(slot), slot, rng)
	}
	c.putSyncBurst(frame, rng)
	return frame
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
