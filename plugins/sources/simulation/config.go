package simulation

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/wifi"
	"rf-exp.example/rf-exp.git/sdk"
)

// config mirrors schema.cue, which holds the defaults, bounds and docs.
type config struct {
	Preset          string
	Samples         int64
	Waveforms       int
	Days, Sets      int
	Payload, SNRPer string
	SNRDB           interval
	DelaySpreadNs   float64
	SampleRatesHz   []float64
	waveform.Cells
	WiFi struct {
		RatesMbps []int
		GapUs     float64
	}
	Hardware hardware
}

func decodeConfig(raw sdk.Config) (config, error) {
	var c config
	var fields map[string]any
	for _, into := range []any{&c, &fields} {
		if err := raw.Decode(into); err != nil {
			return c, err
		}
	}
	if err := checkPresetTakes(c.Preset, fields); err != nil {
		return c, err
	}
	return c, c.check()
}

// presetFields lists the fields that only some presets take. The schema leaves them out under the others,
// so one that is there was written by the user.
var presetFields = []struct {
	path    string
	presets []string
}{
	{"waveforms", []string{"tgax", "bench", "field"}},
	{"samples", []string{"powder", "tgax", "bench"}},
	{"sampleRatesHz", []string{"field"}},
	{"cellular", []string{"powder", "tgax", "bench"}},
	{"lte", []string{"powder", "tgax", "bench"}},
	{"nr", []string{"powder", "tgax", "bench"}},
	{"wifi", []string{"powder", "tgax", "bench"}},
	{"days", []string{"powder"}},
	{"sets", []string{"powder"}},
	{"snrPer", []string{"powder"}},
	{"payload", []string{"powder"}},
	{"delaySpreadNs", []string{"powder", "field"}},
	{"wifi.ratesMbps", []string{"powder"}},
	{"hardware", []string{"powder", "bench", "field"}},
}

func checkPresetTakes(preset string, fields map[string]any) error {
	for _, field := range presetFields {
		var value any = fields
		for name := range strings.SplitSeq(field.path, ".") {
			parent, _ := value.(map[string]any)
			value = parent[name]
		}
		if value != nil && !slices.Contains(field.presets, preset) {
			return sdk.ConfigErrorf(field.path, `the preset %q has no use for this field; remove it, or set preset to "%s"`,
				preset, strings.Join(field.presets, `" or "`))
		}
	}
	if _, isRange := fields["snrDB"].(map[string]any); isRange && preset != "powder" && preset != "field" {
		return sdk.ConfigErrorf("snrDB", "the preset %q has one SNR, not a range; give a number, as in snrDB: 10", preset)
	}
	return nil
}

// check refuses what the schema's bounds cannot.
func (c config) check() error {
	for _, field := range []struct {
		path string
		interval
	}{
		{"snrDB", c.SNRDB},
		{"hardware.leakageDBc", c.Hardware.LeakageDBc},
		{"hardware.phaseNoiseDeg", c.Hardware.PhaseNoiseDeg},
		{"hardware.backoffDB", c.Hardware.BackoffDB},
	} {
		if field.Min > field.Max {
			return sdk.ConfigErrorf(field.path,
				"min (%g) is above max (%g): set both, to the same number for a fixed value", field.Min, field.Max)
		}
	}
	switch c.Preset {
	case "powder":
		return c.checkWiFiRates()
	case "field":
		return nil
	}
	return c.checkIndoorSize()
}

func (c config) checkWiFiRates() error {
	if len(c.WiFi.RatesMbps) == 0 {
		return sdk.ConfigErrorf("wifi.ratesMbps", "the list is empty: name at least one rate, or leave the field out for all eight")
	}
	for i, mbps := range c.WiFi.RatesMbps {
		if !slices.Contains(wifi.RatesMbps(), mbps) {
			return sdk.ConfigErrorf(fmt.Sprintf("wifi.ratesMbps[%d]", i), "802.11a has no rate %d: choose from %v", mbps, wifi.RatesMbps())
		}
	}
	return nil
}

// interval is a range to draw from.
type interval struct{ Min, Max float64 }

// UnmarshalJSON takes {min, max}, or one number for both.
func (i *interval) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &i.Min) == nil {
		i.Max = i.Min
		return nil
	}
	return json.Unmarshal(data, (*struct{ Min, Max float64 })(i))
}

func within(limit float64) interval { return interval{-limit, limit} }

func (i interval) draw(rng *rand.Rand) float64 { return i.Min + (i.Max-i.Min)*rng.Float64() }
