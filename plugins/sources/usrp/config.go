package usrp

import (
	"fmt"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/sdk"
)

// config mirrors schema.cue, which holds the defaults, bounds and docs. Its JSON names recordings on disk,
// so a new field must be left out at its default.
type config struct {
	Device        string    `json:"device"`
	Channels      []int     `json:"channels"`
	Reference     string    `json:"reference,omitzero"`
	CenterHz      float64   `json:"centerHz"`
	SampleRateHz  float64   `json:"sampleRateHz"`
	GainDB        float64   `json:"gainDB"`
	Antenna       string    `json:"antenna,omitzero"`
	BandwidthHz   float64   `json:"bandwidthHz,omitzero"`
	BufferSeconds float64   `json:"bufferSeconds,omitzero"`
	Samples       int64     `json:"samples"`
	Recordings    []group   `json:"recordings,omitzero"`
	Transmit      *transmit `json:"transmit,omitzero"`
}

type group struct {
	Name     string
	Labels   sdk.Labels
	CenterHz float64
	Count    int
}

type transmit struct {
	Channel   int     `json:"channel"`
	GainDB    float64 `json:"gainDB"`
	Antenna   string  `json:"antenna"`
	Waveforms int     `json:"waveforms,omitzero"`
	waveform.Cells
}

// mostBufferBytes keeps a slip in the spec from exhausting the memory.
const mostBufferBytes = 8 << 30

func decodeConfig(raw sdk.Config) (config, error) {
	var c config
	if err := raw.Decode(&c); err != nil {
		return c, err
	}
	for i, channel := range c.Channels {
		if slices.Index(c.Channels, channel) < i {
			return c, sdk.ConfigErrorf(fmt.Sprintf("channels[%d]", i), "channel %d is named twice; name each once", channel)
		}
	}
	if bytes := c.BufferSeconds * c.SampleRateHz * float64(c.frameBytes()); bytes > mostBufferBytes {
		return c, sdk.ConfigErrorf("bufferSeconds", "at this rate it needs %.0f GiB of memory, and the limit is %d GiB; lower it", bytes/(1<<30), mostBufferBytes>>30)
	}
	if c.Transmit != nil && c.Recordings != nil {
		return c, sdk.ConfigErrorf("recordings", "`transmit` makes recordings of its own; leave one of the two out")
	}
	return c, nil
}

// frameBytes is the size of one cf32 sample of all streams.
func (c config) frameBytes() int64 { return 8 * int64(len(c.Channels)) }

// address gives the pairs of the device string that have a value.
func (c config) address() map[string]string {
	pairs := map[string]string{}
	for pair := range strings.SplitSeq(c.Device, ",") {
		key, value, _ := strings.Cut(pair, "=")
		if key, value = strings.TrimSpace(key), strings.TrimSpace(value); key != "" && value != "" {
			pairs[key] = value
		}
	}
	return pairs
}

// checkDevice refuses an address with which UHD would search every network, and take any radio that answers.
func (c config) checkDevice() error {
	if len(c.address()) > 0 {
		return nil
	}
	fault := "is empty"
	if strings.TrimSpace(c.Device) != "" {
		fault = fmt.Sprintf("%q has no KEY=VALUE", c.Device)
	}
	return sdk.ConfigErrorf("device", `the device string %s, so it names no board; give one such as "type=b200" or "addr=192.168.10.2" (uhd_find_devices lists yours)`, fault)
}

// simulated reports whether the device is the tests' fake, or UHD's own simulator.
func (c config) simulated() bool {
	return slices.Contains([]string{"rfexp_fake", "sim"}, c.address()["type"])
}
