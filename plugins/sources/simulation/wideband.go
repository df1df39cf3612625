package simulation

import (
	"math/rand/v2"
	"sync"

	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/wifi"
)

// The signals that are 20 MHz wide.
const (
	widebandProtocols = 3
	// widebandRateHz is that of LTE and NR. Wi-Fi is raised to it, so that one filter is the last for all.
	widebandRateHz = 30.72e6
	// The reference channel R.9 (TS 36.101 §A.3.3.1).
	r9ResourceBlocks, r9ControlFormat = 100, 2
	// NR at 15 kHz (TS 38.104 table 5.3.2-1).
	nrResourceBlocks = 106
)

var wifiUpsampler = sync.OnceValue(func() *dsp.Resampler { return dsp.NewSharpResampler(wifi.VHTSampleRateHz, widebandRateHz) })

// widebandProtocol is a kind of signal that never repeats.
type widebandProtocol struct {
	// prefix starts a recording's name.
	prefix, label string
	// draw gives a stretch at widebandRateHz, of unit power under full load. A longer one starts alike.
	draw func(samples int, rng *rand.Rand) []complex128
}

func (c config) widebandProtocols(carrierHz int64) [widebandProtocols]widebandProtocol {
	return [...]widebandProtocol{
		{"4G", "4G", func(samples int, rng *rand.Rand) []complex128 {
			return cellStream(c.drawLTE(r9ResourceBlocks, r9ControlFormat, rng), samples, rng)
		}},
		{"5G", "5G NR", func(samples int, rng *rand.Rand) []complex128 {
			return cellStream(c.drawNR(nrResourceBlocks, carrierHz, rng), samples, rng)
		}},
		{"WiFi", "802.11ac", func(samples int, rng *rand.Rand) []complex128 {
			x := wifi.VHTStream(wifiUpsampler().InputLength(samples), c.wifiGapSamples(wifi.VHTSampleRateHz), rng)
			return channel.Resample(wifiUpsampler(), x, samples)
		}},
	}
}

// cellStream starts anywhere in a frame, and makes only the subframes that it needs.
func cellStream(c cell, samples int, rng *rand.Rand) []complex128 {
	const subframeSamples = int(widebandRateHz / 1000)
	subframe, skipped := rng.IntN(cellular.Subframes), rng.IntN(subframeSamples)
	x := make([]complex128, 0, samples)
	for ; len(x) < samples; subframe, skipped = subframe+1, 0 {
		next := c.Subframes(subframe, 1, rng)[skipped:]
		x = append(x, next[:min(len(next), samples-len(x))]...)
	}
	return x
}
