package simulation

import (
	"fmt"
	"sync"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// indoorLinks holds the presets with several antennas. Each gain is the path loss to the nearest decibel,
// so that a signal arrives at about unit power.
var indoorLinks = map[string]channel.ArrayLink{
	"tgax": {
		Room: channel.Room{
			Model: channel.ModelD, CarrierHz: 5e9, DistanceM: 3.8,
			Antennas: 6, SpacingM: channel.LightSpeed / 5e9 / 2, // Half a wavelength.
		},
		SampleRateHz: 20e6,
		GainDB:       58,
	},
	"bench": {
		Room:         channel.Room{Model: channel.ModelD, CarrierHz: 2.495e9, DistanceM: 3, Antennas: 3, SpacingM: 0.5},
		SampleRateHz: 10e6,
		GainDB:       50,
	},
}

const (
	// expandBytes is the most that a scene may take with every antenna's samples at hand. A larger one keeps
	// what was sent, and applies the channel on each read.
	expandBytes = 512 << 20
	// mostSceneBytes and mostIndoorSamples keep a slip in the spec from exhausting the memory.
	mostSceneBytes    = 4 << 30
	mostIndoorSamples = 6_000_000
)

func (c config) indoorSamples() int64 {
	return waveform.WidebandProtocols * int64(c.Waveforms) * c.Samples
}

func (c config) checkIndoorSize() error {
	if c.Samples > mostIndoorSamples {
		return sdk.ConfigErrorf("samples", "%d is more than the %d that a recording of the preset %q may have; "+
			"set samples lower, and use more waveforms for more data", c.Samples, mostIndoorSamples, c.Preset)
	}
	if bytes := c.indoorSamples() * channel.CompactBytes; bytes > mostSceneBytes {
		return sdk.ConfigErrorf("samples", "%d waveforms a protocol of %d samples need %.1f GiB of memory, and the limit is %d GiB; "+
			"lower samples or waveforms", c.Waveforms, c.Samples, float64(bytes)/(1<<30), mostSceneBytes>>30)
	}
	return nil
}

// indoorScene plans the presets "tgax" and "bench". A waveform's draws are named after it alone.
func indoorScene(c config, seed uint64) *scene {
	link := indoorLink(c, seed)
	array := sync.OnceValue(func() *channel.Array { return channel.NewArray(link, random.Seed(seed, "array")) })
	expand := c.indoorSamples()*int64(link.Room.Antennas)*channel.ExpandedBytes <= expandBytes
	s := newScene()
	for _, sent := range c.Widebands(c.Waveforms, link.Room.CarrierHz, c.WiFi.GapUs) {
		s.add(sdk.Recording{
			Name:         sent.Name,
			Samples:      c.Samples,
			Streams:      link.Room.Antennas,
			SampleRateHz: link.SampleRateHz,
			CenterHz:     link.Room.CarrierHz,
			Labels:       sent.Labels(),
		}, func() signal {
			samples := sent.Draw(seed, array().WaveformSamples(int(c.Samples)))
			reception := array().Receive(samples, int(c.Samples), random.Seed(seed, "reception "+sent.Name))
			if expand {
				reception.Expand()
			}
			return reception.Read
		})
	}
	return s
}

// indoorLink gives the preset its radios. Only the bench's have faults.
func indoorLink(c config, seed uint64) channel.ArrayLink {
	link := indoorLinks[c.Preset]
	link.WaveformRateHz, link.Receivers = waveform.WidebandRateHz, make([]channel.Radio, link.Room.Antennas)
	if c.Preset == "bench" {
		link.Transmitter = c.Hardware.draw(seed, "transmitter")
		for i := range link.Receivers {
			link.Receivers[i] = c.Hardware.draw(seed, fmt.Sprint("receiver ", i))
		}
	}
	return link
}
