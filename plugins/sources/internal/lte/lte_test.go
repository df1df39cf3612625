package lte

import (
	"fmt"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func TestPSS(t *testing.T) {
	for id, want := range [][]complex128{
		{1, -0.7971 - 0.6038i, 0.3653 - 0.9309i, -0.7331 - 0.6802i},
		{1, -0.9691 - 0.2468i, -0.7331 - 0.6802i, 0.0747 + 0.9972i},
		{1, -0.9691 + 0.2468i, -0.7331 + 0.6802i, 0.0747 - 0.9972i},
	} {
		radiotest.StartsNear(t, fmt.Sprint("cell ", id), pss(id), want, 1e-4)
	}
}

func TestSSS(t *testing.T) {
	for id, want := range map[int]string{1: "47a49ebf5eae64ac 456f177f3a753e14", 503: "44ed4df8f895ad54 bc305af5583b38b4"} {
		radiotest.Equal(t, fmt.Sprint("cell ", id), radiotest.SignHex(sss(id, 0))+" "+radiotest.SignHex(sss(id, 5)), want)
	}
}

// The counts of data cells are those of the reference channels in TS 36.101.
func TestKnownAnswersOfCell1(t *testing.T) {
	for _, want := range []struct {
		blocks, controlFormat     int
		crs, pbch                 string
		pcfich                    [4]reg
		pdcchREGs                 int
		firstCells, ordinaryCells int
	}{
		{25, 3, "+- +- +- +- +- -+", "1a13a3d049906f53", [4]reg{{0, 6}, {0, 78}, {0, 156}, {0, 228}}, 193, 2730, 3150},
		{100, 2, "-- -+ -- +- -- +-", "0a812e7c20d26b6e", [4]reg{{0, 6}, {0, 306}, {0, 606}, {0, 906}}, 487, 13380, 13800},
	} {
		t.Run(fmt.Sprint(want.blocks, " blocks"), func(t *testing.T) {
			c := Cell{ID: 1, ResourceBlocks: want.blocks, ControlFormat: want.controlFormat, EmptySubframe5: true}
			idle := c.grid(0, cellular.Subframes, random.New(1, "data"))
			radiotest.Equal(t, "CRS", radiotest.Quadrants(idle[0][1:], 6), want.crs)
			radiotest.Equal(t, "PBCH", radiotest.Hex(c.pbchBits(c.masterInformation())[:64]), want.pbch)
			radiotest.Equal(t, "PCFICH", [4]reg(c.pcfichREGs()), want.pcfich)
			radiotest.Equal(t, "PDCCH groups", len(c.pdcchREGs()), want.pdcchREGs)

			added := func(traffic cellular.Traffic, subframe int) int {
				c.Traffic = traffic
				return usedCells(c.grid(0, cellular.Subframes, random.New(1, "data")).Subframe(subframe)) - usedCells(idle.Subframe(subframe))
			}
			data := cellular.Traffic{Load: 1, Modulation: cellular.QAM64}
			radiotest.Equal(t, "data cells in subframe 0", added(data, 0), want.firstCells)
			radiotest.Equal(t, "data cells in subframe 1", added(data, 1), want.ordinaryCells)
			radiotest.Equal(t, "data cells in subframe 5", added(data, 5), 0)
			radiotest.Equal(t, "control cells", added(cellular.Traffic{ControlLoad: 1}, 1), want.pdcchREGs/9*36)
			data.Load = 0.2
			radiotest.Equal(t, "data cells at a fifth of the load", added(data, 1), want.ordinaryCells/5)
		})
	}
}

func TestSubframesRunOnIntoTheNextFrame(t *testing.T) {
	c := Cell{ID: 1, ResourceBlocks: 100, FrameNumber: FrameNumbers - 1, ControlFormat: 2}
	got := c.Subframes(9, 3, random.New(1, "data"))
	c.FrameNumber = 0
	radiotest.Equal(t, "subframes 10 and 11 start frame 0", slices.Equal(got[30720:], c.Subframes(0, 2, random.New(1, "data"))), true)
}

func usedCells(g cellular.Grid) int {
	return len(slices.DeleteFunc(slices.Concat(g...), func(cell complex128) bool { return cell == 0 }))
}
