package simulation

import (
	"math"
	"math/rand/v2"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/lte"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/nr"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/wifi"
)

// protocol is a kind of signal.
type protocol struct {
	// prefix starts a recording's name.
	prefix, label string
	sampleRateHz  float64
	// loop draws 10 ms of the signal, at unit power under full load.
	loop func(rng *rand.Rand) []complex128
}

func (c config) lteProtocol(resourceBlocks int) protocol {
	return protocol{"4G", "4G", cellular.SampleRateHz(resourceBlocks), func(rng *rand.Rand) []complex128 {
		return lte.Cell{
			ID:             rng.IntN(lte.CellIDs),
			ResourceBlocks: resourceBlocks,
			FrameNumber:    rng.IntN(lte.FrameNumbers),
			ControlFormat:  3,
			EmptySubframe5: c.LTE.Subframe5 == "empty",
			Traffic:        c.cellularTraffic(),
		}.Frame(rng)
	}}
}

func (c config) nrProtocol(resourceBlocks int, carrierHz int64) protocol {
	return protocol{"5G", "5G NR", cellular.SampleRateHz(resourceBlocks), func(rng *rand.Rand) []complex128 {
		return nr.Cell{
			ID:             rng.IntN(nr.CellIDs),
			ResourceBlocks: resourceBlocks,
			CarrierHz:      carrierHz,
			AdditionalDMRS: c.NR.AdditionalDMRS,
			CDMGroups:      c.NR.CDMGroups,
			Traffic:        c.cellularTraffic(),
		}.Frame(rng)
	}}
}

func (c config) cellularTraffic() cellular.Traffic {
	modulations := map[string]cellular.Modulation{"qpsk": cellular.QPSK, "16qam": cellular.QAM16, "64qam": cellular.QAM64}
	return cellular.Traffic{Load: c.Cellular.Load, ControlLoad: c.Cellular.ControlLoad, Modulation: modulations[c.Cellular.Modulation]}
}

func (c config) wifiProtocol(widthHz float64) protocol {
	const loopsPerSecond = 100
	traffic := wifi.Traffic{RatesMbps: c.WiFi.RatesMbps, GapSamples: int(math.Round(c.WiFi.GapUs * widthHz / 1e6))}
	return protocol{"WiFi", "802.11a", widthHz, func(rng *rand.Rand) []complex128 {
		return traffic.Loop(int(widthHz/loopsPerSecond), rng)
	}}
}
