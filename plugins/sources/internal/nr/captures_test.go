package nr

import (
	"testing"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// knownCells keeps the cells that come out the same whatever the random bits.
func knownCells(draw func(seed uint64) cellular.Grid) cellular.Grid {
	g := draw(0)
	for seed := range uint64(16) {
		for l, symbol := range draw(1 + seed) {
			for row, cell := range symbol {
				if cell != g[l][row] {
					g[l][row] = 0
				}
			}
		}
	}
	return g
}

// knownSyncBlock returns slot 0 with the first block's known cells, 450 kHz below the center as in both recordings.
func knownSyncBlock(c Cell) cellular.Grid {
	return knownCells(func(seed uint64) cellular.Grid {
		g := cellular.NewGrid(cellular.SubframeSymbols, c.ResourceBlocks)
		for l, symbol := range syncBlock(c.ID, 0, random.New(seed, "data")) {
			copy(g[2+l][(len(g[0])-ssbRows)/2-30:], symbol)
		}
		return g
	})
}

const (
	matlabCapture = "nr/matlab5g_5MHz_scs15.cf32"
	srsranCapture = "nr/srsran_ue_dl_nr_pci500_rb52_si_coreset0_idx6_s15.36e6.dat"
)

func TestSyncBlockMatchesOtherTransmitters(t *testing.T) {
	for name, c := range map[string]Cell{matlabCapture: {ID: 1, ResourceBlocks: 25}, srsranCapture: {ID: 500, ResourceBlocks: 52}} {
		received := radiotest.Demodulate(radiotest.Capture(t, name, "cf32"), cellular.SubframeSymbols, c.ResourceBlocks, cellular.UsedCenter)
		radiotest.Near(t, name, radiotest.Likeness(received, knownSyncBlock(c)), 1, 0.02)
		c.ID++
		radiotest.Near(t, name+" against another cell", radiotest.Likeness(received, knownSyncBlock(c)), 0, 0.2)
	}
}

func TestPhaseCompensationMatchesARealBaseStation(t *testing.T) {
	received := radiotest.Demodulate(radiotest.Capture(t, srsranCapture, "cf32"), cellular.SubframeSymbols, 52, cellular.UsedCenter)
	coherence := func(carrierHz int64) float64 {
		c := Cell{ID: 500, ResourceBlocks: 52, CarrierHz: carrierHz}
		block := knownSyncBlock(c)
		c.compensatePhase(block)
		var got, want []complex128
		for l, symbol := range block {
			for row, cell := range symbol {
				if cell != 0 {
					got, want = append(got, received[l][row]), append(want, cell)
				}
			}
		}
		return radiotest.Correlation(got, want)
	}
	radiotest.Near(t, "at its carrier", coherence(1_842_500_000), 1, 1e-6)
	radiotest.Near(t, "with the opposite sign", coherence(-1_842_500_000), 0, 0.8)
}

func TestDataReferenceMatchesMATLAB(t *testing.T) {
	const slot = 3
	x := radiotest.Capture(t, matlabCapture, "cf32")
	received := radiotest.Demodulate(x[slot*7680:], cellular.SubframeSymbols, 25, cellular.UsedCenter)
	likeness := func(slot int) float64 {
		return radiotest.Likeness(received, knownCells(func(seed uint64) cellular.Grid {
			g := cellular.NewGrid(cellular.SubframeSymbols, 25)
			Cell{ID: 1, AdditionalDMRS: 2, CDMGroups: 2, Traffic: fullLoad}.putPDSCH(g, slot, random.New(seed, "data"))
			return g
		}))
	}
	radiotest.Near(t, "its slot", likeness(slot), 1, 0.02)
	radiotest.Near(t, "another slot", likeness(slot+1), 0, 0.2)
}
