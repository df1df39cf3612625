package simulation

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/wifi"
	"rf-exp.example/rf-exp.git/sdk"
)

// config mirrors schema.cue, which holds the defaults, bounds and docs.
type config struct {
	Samples       int64
	Days, Sets    int
	Payload       string
	SNRDB         interval
	DelaySpreadNs float64
	Cellular      struct {
		Load, ControlLoad float64
		Modulation        string
	}
	LTE  struct{ Subframe5 string }
	NR   struct{ AdditionalDMRS, CDMGroups int }
	WiFi struct {
		RatesMbps []int
		GapUs     float64
	}
	Hardware hardware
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

func within(limit float64) interval { return interval{-limit, limit} }

func (i interval) draw(rng *rand.Rand) float64 { return i.Min + (i.Max-i.Min)*rng.Float64() }
