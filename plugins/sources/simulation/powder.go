package simulation

import (
	"fmt"
	"strconv"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

const (
	powderCarrierHz      = 2_685_000_000
	powderResourceBlocks = 25
	powderWiFiWidthHz    = 5e6
	// powderNoiseRMS is about that of the real recordings. The noise is the receiver's own, so it stays
	// the same, and the signal's level follows the SNR.
	powderNoiseRMS = 0.0018
)

var powderSites = []string{"bes", "browning", "honors", "meb"}

// powderScene lists the recordings of the preset "powder". Every draw is named after what it belongs to,
// so that more days or sets leave the other recordings as they were.
func powderScene(c config, seed uint64) []take {
	var takes []take
	for _, p := range []protocol{
		c.lteProtocol(powderResourceBlocks),
		c.nrProtocol(powderResourceBlocks, powderCarrierHz),
		c.wifiProtocol(powderWiFiWidthHz),
	} {
		for day := 1; day <= c.Days; day++ {
			for _, site := range powderSites {
				link := powderLink(c, seed, site, day)
				link.SampleRateHz = p.sampleRateHz
				for set := 1; set <= c.Sets; set++ {
					takes = append(takes, take{
						name:     fmt.Sprintf("%s_Day_%d_%s_s%d", p.prefix, day, site, set),
						labels:   sdk.Labels{"protocol": p.label, "transmitter": site, "day": strconv.Itoa(day), "set": strconv.Itoa(set)},
						protocol: p,
						link:     link,
					})
				}
			}
		}
	}
	return takes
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
