package nr

import (
	"math"
	"math/rand/v2"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
)

// coresetSymbols is the length of the control region, after which the data starts.
const coresetSymbols = 2

// dmrsSymbols lists a slot's reference symbols by the count of additional ones (table 7.4.1.1.2-3).
var dmrsSymbols = [4][]int{{2}, {2, 11}, {2, 7, 11}, {2, 5, 8, 11}}

// putCORESET fills the control channel elements in use, without interleaving, and gives them their
// reference signal (§7.3.2.2, §7.4.1.3). The region is a multiple of six resource blocks wide.
func (c Cell) putCORESET(g cellular.Grid, slot int, rng *rand.Rand) {
	const cceRows = 6 / coresetSymbols * cellular.BlockRows
	first, end := cellular.Allocate(c.ResourceBlocks/6*coresetSymbols, c.Traffic.ControlLoad, rng)
	for l, symbol := range g[:coresetSymbols] {
		cellular.QPSK.Fill(symbol[first*cceRows:end*cceRows], rng)
		r := cellular.GoldQPSK(c.dmrsInit(slot, l), len(symbol)/4)
		for row := first*cceRows + 1; row < end*cceRows; row += 4 {
			symbol[row] = r[row/4]
		}
	}
}

// putPDSCH fills the scheduled resource blocks, with a type 1 reference signal on port 1000 (§7.4.1.1).
func (c Cell) putPDSCH(g cellular.Grid, slot int, rng *rand.Rand) {
	firstRow, endRow := c.Traffic.Schedule(g[coresetSymbols:], rng)
	for _, l := range dmrsSymbols[c.AdditionalDMRS] {
		r := cellular.GoldQPSK(c.dmrsInit(slot, l), len(g[l])/2)
		for row := firstRow; row < endRow; row += 2 {
			g[l][row] = r[row/2]
			if c.CDMGroups == 2 {
				g[l][row] *= math.Sqrt2
				g[l][row+1] = 0
			}
		}
	}
}

// dmrsInit starts the reference sequence of a control or data symbol.
func (c Cell) dmrsInit(slot, symbol int) uint32 {
	id := int64(c.ID)
	return uint32((int64(cellular.SubframeSymbols*slot+symbol+1)*(2*id+1)<<17 + 2*id) % (1 << 31))
}
