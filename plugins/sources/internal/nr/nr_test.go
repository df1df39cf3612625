package nr

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

var fullLoad = cellular.Traffic{Load: 1, ControlLoad: 1, Modulation: cellular.QAM64}

func TestSyncSequences(t *testing.T) {
	for id, want := range []string{"6f395983", "191024d3", "fc76297d"} {
		radiotest.Equal(t, fmt.Sprint("PSS of cell ", id), radiotest.SignHex(pss(id)[:32]), want)
	}
	for id, want := range map[int]string{0: "00208a98", 1: "a5d5c846", 500: "623c7709", 1007: "bc96fc56"} {
		radiotest.Equal(t, fmt.Sprint("SSS of cell ", id), radiotest.SignHex(sss(id)[:32]), want)
	}
}

func TestReferenceSignals(t *testing.T) {
	frame := Cell{ID: 1, ResourceBlocks: 106, CDMGroups: 1, Traffic: fullLoad}.grid(0, 4, random.New(1, "data"))
	radiotest.Equal(t, "PBCH", radiotest.Quadrants(frame[3][6*106-120+1:], 4), "++ ++ -- -+ +- --")
	radiotest.Equal(t, "PDSCH", radiotest.Quadrants(frame[2], 2), "++ ++ -- -+ ++ ++")

	wrapped := Cell{ID: 1007}.dmrsInit(19, 11)
	radiotest.Equal(t, "c_init past 2³¹", wrapped, 408160222)
	radiotest.Equal(t, "its sequence", radiotest.Quadrants(cellular.GoldQPSK(wrapped, 6), 1), "-- -- ++ ++ ++ -+")
}

func TestReferenceLayoutsKeepThePowerLevel(t *testing.T) {
	for additional, want := range []string{"[2]", "[2 11]", "[2 7 11]", "[2 5 8 11]"} {
		for groups, wantSparse := range map[int]string{1: "[]", 2: want} {
			c := Cell{ResourceBlocks: 106, AdditionalDMRS: additional, CDMGroups: groups, Traffic: fullLoad}
			var sparse []int
			for l, symbol := range c.grid(0, 4, random.New(1, "data")).Subframe(3) {
				radiotest.Near(t, fmt.Sprint("power of symbol ", l), radiotest.Power(symbol), 1, 0.08)
				if symbol[1] == 0 {
					sparse = append(sparse, l)
				}
			}
			radiotest.Equal(t, "symbols with empty odd rows", fmt.Sprint(sparse), wantSparse)
		}
	}
}

func TestDataAvoidsTheSyncBlocks(t *testing.T) {
	frame := Cell{ResourceBlocks: 25, CDMGroups: 1, Traffic: fullLoad}.grid(0, 4, random.New(1, "data"))
	for _, first := range []int{2, 8, 16, 22} {
		for l, want := range []int{127, 240, 127 + 96, 240} {
			used := slices.DeleteFunc(slices.Clone(frame[first+l]), func(cell complex128) bool { return cell == 0 })
			radiotest.Equal(t, fmt.Sprint("cells of symbol ", first+l), len(used), want+4*cellular.BlockRows)
		}
	}
}

func TestSubframesRunOnIntoTheNextFrame(t *testing.T) {
	c := Cell{ID: 1, ResourceBlocks: 106, CDMGroups: 1, Traffic: fullLoad}
	got := knownCells(func(seed uint64) cellular.Grid { return c.grid(9, 3, random.New(seed, "data")).Subframe(2) })
	want := knownCells(func(seed uint64) cellular.Grid { return c.grid(0, 2, random.New(seed, "data")).Subframe(1) })
	radiotest.Equal(t, "slot 11 has the known cells of slot 1", slices.EqualFunc(got, want, slices.Equal), true)
}

func TestPhaseCompensation(t *testing.T) {
	for carrierHz, degrees := range map[int64][7]float64{
		2_685_000_000: {225, 247.5, 270, 292.5, 315, 337.5, 0},
		5_000_000_000: {120, 180, 240, 300, 0, 60, 120},
	} {
		demodulated := func(carrierHz int64) cellular.Grid {
			x := Cell{ResourceBlocks: 25, CarrierHz: carrierHz, Traffic: fullLoad}.Subframes(0, 2, random.New(1, "data"))
			return radiotest.Demodulate(x, 28, 25, cellular.UsedCenter)
		}
		plain := demodulated(0)
		for l, symbol := range demodulated(carrierHz) {
			want := plain[l][0] * cmplx.Rect(1, degrees[l%7]*math.Pi/180)
			radiotest.StartsNear(t, fmt.Sprint(carrierHz, " Hz, symbol ", l), symbol, []complex128{want}, 1e-9)
		}
	}
}
