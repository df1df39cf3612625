// Package waveform draws the signals that the simulator plays and the radio sends.
package waveform

import (
	_ "embed"
	"math/rand/v2"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/lte"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/nr"
)

// Schema defines #Cellular, #LTE and #NR, for a source's schema to use.
//
//go:embed schema.cue
var Schema string

// Cells mirrors those definitions.
type Cells struct {
	Cellular struct {
		Load        float64 `json:"load"`
		ControlLoad float64 `json:"controlLoad"`
		Modulation  string  `json:"modulation"`
	} `json:"cellular"`
	LTE struct {
		Subframe5 string `json:"subframe5"`
	} `json:"lte"`
	NR struct {
		AdditionalDMRS int `json:"additionalDMRS"`
		CDMGroups      int `json:"cdmGroups"`
	} `json:"nr"`
}

// Cell is an LTE or NR cell.
type Cell interface {
	Subframes(first, count int, rng *rand.Rand) []complex128
}

// DrawLTE returns a cell with a random ID and frame number.
func (c Cells) DrawLTE(resourceBlocks, controlFormat int, rng *rand.Rand) Cell {
	return lte.Cell{
		ID:             rng.IntN(lte.CellIDs),
		ResourceBlocks: resourceBlocks,
		FrameNumber:    rng.IntN(lte.FrameNumbers),
		ControlFormat:  controlFormat,
		EmptySubframe5: c.LTE.Subframe5 == "empty",
		Traffic:        c.cellularTraffic(),
	}
}

// DrawNR returns a cell with a random ID.
func (c Cells) DrawNR(resourceBlocks int, carrierHz int64, rng *rand.Rand) Cell {
	return nr.Cell{
		ID:             rng.IntN(nr.CellIDs),
		ResourceBlocks: resourceBlocks,
		CarrierHz:      carrierHz,
		AdditionalDMRS: c.NR.AdditionalDMRS,
		CDMGroups:      c.NR.CDMGroups,
		Traffic:        c.cellularTraffic(),
	}
}

func (c Cells) cellularTraffic() cellular.Traffic {
	modulations := map[string]cellular.Modulation{"qpsk": cellular.QPSK, "16qam": cellular.QAM16, "64qam": cellular.QAM64}
	return cellular.Traffic{Load: c.Cellular.Load, ControlLoad: c.Cellular.ControlLoad, Modulation: modulations[c.Cellular.Modulation]}
}
