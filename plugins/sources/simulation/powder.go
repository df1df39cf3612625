package simulation

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/wifi"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

const (
	powderCarrierHz      = 2_685_000_000
	powderResourceBlocks = 25
	powderControlFormat  = 3
	powderWiFiWidthHz    = 5e6
	// powderNoiseRMS is about that of the real recordings. The noise is the receiver's own, so it stays
	// the same, and the signal's level follows the SNR.
	powderNoiseRMS = 0.0018
)

var powderSites = []string{"bes", "browning", "honors", "meb"}

// loopedProtocol is a kind of signal that is sent round and round.
type loopedProtocol struct {
	// prefix starts a recording's name.
	prefix, label string
	sampleRateHz  float64
	// loop draws 10 ms of the signal, at unit power under full load.
	loop func(rng *rand.Rand) []complex128
}

func (c config) powderProtocols() []loopedProtocol {
	const loopsPerSecond = 100
	cellularRateHz := cellular.SampleRateHz(powderResourceBlocks)
	station := wifi.Traffic{RatesMbps: c.WiFi.RatesMbps, GapSamples: waveform.SamplesIn(c.WiFi.GapUs, powderWiFiWidthHz)}
	return []loopedProtocol{
		{"4G", "4G", cellularRateHz, func(rng *rand.Rand) []complex128 {
			return c.DrawLTE(powderResourceBlocks, powderControlFormat, rng).Subframes(0, cellular.Subframes, rng)
		}},
		{"5G", "5G NR", cellularRateHz, func(rng *rand.Rand) []complex128 {
			return c.DrawNR(powderResourceBlocks, powderCarrierHz, rng).Subframes(0, cellular.Subframes, rng)
		}},
		{"WiFi", "802.11a", powderWiFiWidthHz, func(rng *rand.Rand) []complex128 {
			return station.Loop(powderWiFiWidthHz/loopsPerSecond, rng)
		}},
	}
}

// powderScene plans the preset "powder". Every draw is named after what it belongs to, so that more days
// or sets leave the other recordings as they were.
func powderScene(c config, seed uint64) *scene {
	s := newScene()
	for _, p := range c.powderProtocols() {
		for day := 1; day <= c.Days; day++ {
			for _, site := range powderSites {
				link := powderLink(c, seed, site, day)
				link.SampleRateHz = p.sampleRateHz
				for set := 1; set <= c.Sets; set++ {
					name := fmt.Sprintf("%s_Day_%d_%s_s%d", p.prefix, day, site, set)
					s.add(sdk.Recording{
						Name:         name,
						Samples:      c.Samples,
						Streams:      1,
						SampleRateHz: p.sampleRateHz,
						CenterHz:     powderCarrierHz,
						Labels:       sdk.Labels{"protocol": p.label, "transmitter": site, "day": strconv.Itoa(day), "set": strconv.Itoa(set)},
					}, func() signal { return p.receive(c, link, name, seed) })
				}
			}
		}
	}
	return s
}

// receive makes the named recording. Its link holds the day's SNR.
func (p loopedProtocol) receive(c config, link channel.Link, name string, seed uint64) signal {
	payloadOwner := name
	if c.Payload == "shared" {
		payloadOwner = p.label
	}
	if c.SNRPer == "recording" {
		link.SignalRMS = powderNoiseRMS * channel.Amplitude(c.SNRDB.draw(random.New(seed, "snr "+name)))
	}
	reception := link.Receive(p.loop(random.New(seed, "payload "+payloadOwner)), random.Seed(seed, "reception "+name))
	return func(out []float32, offset int64, _ float64) { reception.Read(out, offset) }
}

// powderLink is what all recordings from a site share on a day, whatever their protocol.
func powderLink(c config, seed uint64, site string, day int) channel.Link {
	snrDB := c.SNRDB.draw(random.New(seed, "snr "+site, day))
	return channel.Link{
		Transmitter: c.Hardware.radio(seed, site, day),
		Receiver:    c.Hardware.radio(seed, "receiver", day),
		Paths:       channel.TDLC(c.DelaySpreadNs / 1e9).Draw(random.New(seed, "paths "+site, day)),
		CarrierHz:   powderCarrierHz,
		SignalRMS:   powderNoiseRMS * channel.Amplitude(snrDB),
		NoiseRMS:    powderNoiseRMS,
	}
}
