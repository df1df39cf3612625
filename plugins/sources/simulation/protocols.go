package simulation

import (
	"math"
	"math/rand/v2"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/lte"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/nr"
)

// cell is an LTE or NR cell.
type cell interface {
	Subframes(first, count int, rng *rand.Rand) []complex128
}

func (c config) drawLTE(resourceBlocks, controlFormat int, rng *rand.Rand) cell {
	return lte.Cell{
		ID:             rng.IntN(lte.CellIDs),
		ResourceBlocks: resourceBlocks,
		FrameNumber:    rng.IntN(lte.FrameNumbers),
		ControlFormat:  controlFormat,
		EmptySubframe5: c.LTE.Subframe5 == "empty",
		Traffic:        c.cellularTraffic(),
	}
}

func (c config) drawNR(resourceBlocks int, carrierHz int64, rng *rand.Rand) cell {
	return nr.Cell{
		ID:             rng.IntN(nr.CellIDs),
		ResourceBlocks: resourceBlocks,
		CarrierHz:      carrierHz,
		AdditionalDMRS: c.NR.AdditionalDMRS,
		CDMGroups:      c.NR.CDMGroups,
		Traffic:        c.cellularTraffic(),
	}
}

func (c config) cellularTraffic() cellular.Traffic {
	modulations := map[string]cellular.Modulation{"qpsk": cellular.QPSK, "16qam": cellular.QAM16, "64qam": cellular.QAM64}
	return cellular.Traffic{Load: c.Cellular.Load, ControlLoad: c.Cellular.ControlLoad, Modulation: modulations[c.Cellular.Modulation]}
}

func (c config) wifiGapSamples(sampleRateHz float64) int {
	return int(math.Round(c.WiFi.GapUs * sampleRateHz / 1e6))
}
