package waveform

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"

	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/wifi"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// The signals that are 20 MHz wide.
const (
	// WidebandProtocols counts LTE, NR and Wi-Fi.
	WidebandProtocols = 3
	// WidebandRateHz is that of LTE and NR. Wi-Fi is raised to it, so that one filter is the last for all.
	WidebandRateHz = 30.72e6
	// The reference channel R.9 (TS 36.101 §A.3.3.1).
	r9ResourceBlocks, r9ControlFormat = 100, 2
	// NR at 15 kHz (TS 38.104 table 5.3.2-1).
	nrResourceBlocks = 106
)

var wifiUpsampler = sync.OnceValue(func() *dsp.Resampler { return dsp.NewSharpResampler(wifi.VHTSampleRateHz, WidebandRateHz) })

// Wideband is a signal that is 20 MHz wide, and never repeats.
type Wideband struct {
	// Name, such as "4G-17", names its random draws too.
	Name     string
	Protocol string
	draw     func(samples int, rng *rand.Rand) []complex128
}

// Labels gives its protocol and its name.
func (w Wideband) Labels() sdk.Labels { return sdk.Labels{"protocol": w.Protocol, "waveform": w.Name} }

// Draw gives a stretch at [WidebandRateHz], of unit power under full load. A longer one starts alike.
func (w Wideband) Draw(seed uint64, samples int) []complex128 {
	return w.draw(samples, random.New(seed, "payload "+w.Name))
}

// Widebands lists so many waveforms of each protocol, one protocol after another.
func (c Cells) Widebands(each int, carrierHz, wifiGapUs float64) []Wideband {
	var all []Wideband
	for _, kind := range [WidebandProtocols]Wideband{
		{"4G", "4G", func(samples int, rng *rand.Rand) []complex128 {
			return cellStream(c.DrawLTE(r9ResourceBlocks, r9ControlFormat, rng), samples, rng)
		}},
		{"5G", "5G NR", func(samples int, rng *rand.Rand) []complex128 {
			return cellStream(c.DrawNR(nrResourceBlocks, int64(carrierHz), rng), samples, rng)
		}},
		{"WiFi", "802.11ac", func(samples int, rng *rand.Rand) []complex128 {
			x := wifi.VHTStream(wifiUpsampler().InputLength(samples), SamplesIn(wifiGapUs, wifi.VHTSampleRateHz), rng)
			return channel.Resample(wifiUpsampler(), x, samples)
		}},
	} {
		for index := range each {
			all = append(all, Wideband{fmt.Sprintf("%s-%d", kind.Name, index), kind.Protocol, kind.draw})
		}
	}
	return all
}

// SamplesIn counts the samples in so many microseconds.
func SamplesIn(us, sampleRateHz float64) int { return int(math.Round(us * sampleRateHz / 1e6)) }

// cellStream starts anywhere in a frame, and makes only the subframes that it needs.
func cellStream(c Cell, samples int, rng *rand.Rand) []complex128 {
	const subframeSamples = int(WidebandRateHz / 1000)
	subframe, skipped := rng.IntN(cellular.Subframes), rng.IntN(subframeSamples)
	x := make([]complex128, 0, samples)
	for ; len(x) < samples; subframe, skipped = subframe+1, 0 {
		next := c.Subframes(subframe, 1, rng)[skipped:]
		x = append(x, next[:min(len(next), samples-len(x))]...)
	}
	return x
}
