package channel

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// Tap is one path of a power delay profile.
type Tap struct{ DelayS, PowerDB float64 }

// Profile is a set of paths that fade independently.
type Profile []Tap

// TDLC returns the profile TDL-C, without line of sight, stretched to an rms delay spread
// (TR 38.901 table 7.7.2-3).
func TDLC(delaySpreadS float64) Profile {
	profile := Profile{
		{0, -4.4}, {0.2099, -1.2}, {0.2219, -3.5}, {0.2329, -5.2}, {0.2176, -2.5}, {0.6366, 0},
		{0.6448, -2.2}, {0.6560, -3.9}, {0.6584, -7.4}, {0.7935, -7.1}, {0.8213, -10.7}, {0.9336, -11.1},
		{1.2285, -5.1}, {1.3083, -6.8}, {2.1704, -8.7}, {2.7105, -13.2}, {4.2589, -13.9}, {4.6003, -13.9},
		{5.4902, -15.8}, {5.6077, -17.1}, {6.3065, -16}, {6.6374, -15.7}, {7.0427, -21.6}, {8.6523, -22.8},
	}
	for i := range profile {
		profile[i].DelayS *= delaySpreadS
	}
	return profile
}

// Path is one echo.
type Path struct {
	DelayS float64
	Gain   complex128
}

// Multipath is a channel to one antenna that stands still.
type Multipath []Path

// Draw gives each tap a Rayleigh gain. The mean power over many draws is 1.
func (p Profile) Draw(rng *rand.Rand) Multipath {
	total := 0.0
	for _, tap := range p {
		total += math.Pow(10, tap.PowerDB/10)
	}
	paths := make(Multipath, len(p))
	for i, tap := range p {
		paths[i] = Path{tap.DelayS, rayleigh(Amplitude(tap.PowerDB)/math.Sqrt(2*total), rng)}
	}
	return paths
}

// rayleigh draws a gain whose I and Q each have the given standard deviation.
func rayleigh(deviation float64, rng *rand.Rand) complex128 {
	return complex(deviation*rng.NormFloat64(), deviation*rng.NormFloat64())
}

// filter multiplies a spectrum by the channel's response. Its bins ascend, with 0 Hz at len(bins)/2.
func (m Multipath) filter(bins []complex128, binHz float64) {
	gains, steps := make([]complex128, len(m)), make([]complex128, len(m))
	for i, path := range m {
		radiansPerBin := -2 * math.Pi * binHz * path.DelayS
		gains[i] = path.Gain * cmplx.Rect(1, -radiansPerBin*float64(len(bins)/2))
		steps[i] = cmplx.Rect(1, radiansPerBin)
	}
	for k := range bins {
		var response complex128
		for i, gain := range gains {
			response += gain
			gains[i] = gain * steps[i]
		}
		bins[k] *= response
	}
}
