package lte

import (
	"math/cmplx"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
)

const frameSymbols = cellular.Subframes * cellular.SubframeSymbols

// signals returns a frame for each known signal, holding only that signal.
func signals(c Cell) map[string]cellular.Grid {
	frames := map[string]cellular.Grid{}
	for _, name := range []string{"sync", "CRS", "PCFICH"} {
		frames[name] = cellular.NewGrid(frameSymbols, c.ResourceBlocks)
	}
	for subframe := range cellular.Subframes {
		if subframe%5 == 0 {
			c.putSync(frames["sync"].Subframe(subframe), subframe)
		}
		c.putCRS(frames["CRS"].Subframe(subframe), subframe)
		c.putPCFICH(frames["PCFICH"].Subframe(subframe), subframe)
	}
	return frames
}

// bestPBCH tries every frame number and PHICH setting, since the recordings do not state theirs.
func bestPBCH(c Cell, received cellular.Grid, message func(Cell) []byte) (best Cell, likeness float64) {
	g := cellular.NewGrid(cellular.SubframeSymbols, c.ResourceBlocks)
	for c.PHICHResource = range 4 {
		for c.FrameNumber = range FrameNumbers {
			c.putPBCH(g, message(c))
			if l := radiotest.Likeness(received, g); l > likeness {
				best, likeness = c, l
			}
		}
	}
	return best, likeness
}

func TestSignalsMatchOtherTransmitters(t *testing.T) {
	zeros := func(Cell) []byte { return make([]byte, 40) } // Test waveforms broadcast no message.
	for _, capture := range []struct {
		name                  string
		blocks, controlFormat int
		start                 int
		offsetHz, least       float64
		message               func(Cell) []byte
	}{
		{"lte/srsran_signal.1.92M.amar.dat", 6, 3, 0, 0, 0.99, Cell.masterInformation},
		{"lte/adi_LTE5.cf32", 25, 1, 0, 0, 0.99, zeros},
		{"powder/4G_Day_1_bes_s1.bin", 25, 1, 26681, -3800, 0.65, zeros}, // Over the air, at about 8 dB.
	} {
		t.Run(capture.name, func(t *testing.T) {
			x := radiotest.Capture(t, capture.name, "cf32")[capture.start:]
			x = radiotest.Shifted(x, -capture.offsetHz/cellular.SampleRateHz(capture.blocks))
			received := radiotest.Demodulate(x, frameSymbols, capture.blocks, cellular.EmptyCenter)
			cell := Cell{ID: 1, ResourceBlocks: capture.blocks, ControlFormat: capture.controlFormat}
			for name, frame := range signals(cell) {
				radiotest.Near(t, name, radiotest.Likeness(received, frame), 1, 1-capture.least)
			}
			_, likeness := bestPBCH(cell, received, capture.message)
			radiotest.Near(t, "PBCH", likeness, 1, 1-capture.least)

			cell.ID = 5
			for name, frame := range signals(cell) {
				radiotest.Near(t, name+" of another cell", radiotest.Likeness(received, frame), 0, 0.3)
			}
		})
	}
}

func TestARealPDCCHFillsWholeElements(t *testing.T) {
	x := radiotest.Capture(t, "lte/srsran_signal.1.92M.amar.dat", "cf32")
	received := radiotest.Demodulate(x, frameSymbols, 6, cellular.EmptyCenter)
	cell, _ := bestPBCH(Cell{ID: 1, ResourceBlocks: 6, ControlFormat: 3}, received, Cell.masterInformation)
	g := received.Subframe(5) // It schedules system information, on elements 0 to 3.
	reference := cmplx.Abs(g[0][1])
	for i, at := range cell.pdcchREGs() {
		radiotest.Equal(t, "power in a group", cmplx.Abs(g[at.symbol][at.row]) > reference/3, i < 4*cceREGs)
	}
}
