package simulation

import (
	"math"
	"math/cmplx"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// hardware holds the ranges of the radios' faults.
type hardware struct {
	IQGainDB, IQPhaseDeg, ClockPPM       float64
	LeakageDBc, PhaseNoiseDeg, BackoffDB interval
}

// The ranges that a spec does not set.
var (
	phaseNoiseBandwidthHz = interval{10e3, 100e3}
	amplifierSmoothness   = interval{2, 3}
)

// dailyClockDrift is a share of ClockPPM.
const dailyClockDrift = 0.05

// radio returns the named radio as it is on a day. Only its clock changes between days.
func (h hardware) radio(seed uint64, name string, day int) channel.Radio {
	radio := h.draw(seed, name)
	radio.ClockErrorPPM += within(dailyClockDrift * h.ClockPPM).draw(random.New(seed, "clock "+name, day))
	return radio
}

// draw returns the named radio.
func (h hardware) draw(seed uint64, name string) channel.Radio {
	rng := random.New(seed, "radio "+name)
	return channel.Radio{
		IQ:            channel.IQImbalance{GainDB: within(h.IQGainDB).draw(rng), PhaseDeg: within(h.IQPhaseDeg).draw(rng)},
		Leakage:       cmplx.Rect(channel.Amplitude(h.LeakageDBc.draw(rng)), within(math.Pi).draw(rng)),
		PhaseNoise:    channel.PhaseNoise{RMSDeg: h.PhaseNoiseDeg.draw(rng), BandwidthHz: phaseNoiseBandwidthHz.draw(rng)},
		Amplifier:     channel.Amplifier{BackoffDB: h.BackoffDB.draw(rng), Smoothness: amplifierSmoothness.draw(rng)},
		ClockErrorPPM: within(h.ClockPPM).draw(rng),
	}
}
