// Package autocorrelation is the feature that shows what repeats within a window.
package autocorrelation

import (
	"cmp"
	_ "embed"
	"math"
	"math/cmplx"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the feature `autocorrelation`.
var Plugin = iqstep.Plugin("autocorrelation", "Lagged or cyclic autocorrelation, which shows prefixes and pilots", schema, build)

// quiet is the share of the window's power that is added to each span's, so that silence correlates with nothing.
const quiet = 0.01

type config struct {
	Lags          []int
	Span, Steps   int
	Period, Cycle float64
	Threshold     *float64
	Phase         bool
}

func build(c config, input sdk.Shape) (sdk.Step, error) {
	if lag := slices.Max(c.Lags); lag+max(1, c.Span) > input[0] {
		return sdk.Step{}, sdk.ConfigErrorf("lags", "a lag of %d and its span do not fit a window of %d samples; shorten them, or raise windows.length", lag, input[0])
	}
	parts, streams := 1, input[2]
	if c.Phase {
		parts = 3
	}
	return iqstep.EachStream(input, sdk.Shape{c.Steps, len(c.Lags), parts, streams}, func(w *iqstep.Work, _ sdk.Row, stream int, out []float32) {
		w.Center()
		power := w.Power()
		for i, lag := range c.Lags {
			if lag >= len(w.X) || power == 0 {
				continue
			}
			sums := c.runningSums(w, lag, power)
			for step := range c.Steps {
				r, _ := sums.strongest(step, c.Steps)
				if size := cmplx.Abs(r); c.Threshold != nil && size > *c.Threshold {
					r /= complex(size, 0)
				} else if c.Threshold != nil {
					r = 0
				}
				for part, value := range []float64{cmplx.Abs(r), real(r), imag(r)}[:parts] {
					out[((step*len(c.Lags)+i)*parts+part)*streams+stream] = float32(value)
				}
			}
		}
	}), nil
}

// sums holds, at n, the sums over the places before n of the lagged products, and of their samples' mean power.
type sums struct {
	products []complex128
	energies []float64
	span     int
}

// runningSums sums x[m+lag] * conj(x[m]) * exp(-2πi * cycle * m). With a period, m's place is within that.
func (c config) runningSums(w *iqstep.Work, lag int, power float64) sums {
	count, period := len(w.X)-lag, c.Period
	if c.Span == 0 {
		period = 128 // Any period gives the sum of all, and a short one stays in the cache.
	}
	places, wrapped := count, 0
	if period == 0 || period >= float64(count) {
		period = float64(count)
	} else if places = int(math.Round(period)); c.Span > 0 {
		wrapped = min(c.Span, places) - 1
	}
	s := sums{w.Complex(places + wrapped + 1), w.Real(places + wrapped + 1), min(cmp.Or(c.Span, places), places)}
	step := cmplx.Rect(1, -2*math.Pi*c.Cycle)
	for symbol := 0.0; int(symbol*period) < count; symbol++ {
		first := int(symbol * period)
		early := w.X[first:min(count, first+places)]
		late, products, energies := w.X[first+lag:][:len(early)], s.products[1:][:len(early)], s.energies[1:][:len(early)]
		turn := cmplx.Rect(1, -2*math.Pi*c.Cycle*float64(first))
		for m, x := range early {
			product := late[m] * cmplx.Conj(x)
			if c.Cycle != 0 {
				product, turn = product*turn, turn*step
			}
			products[m] += product
			energies[m] += (iqstep.Power(x)+iqstep.Power(late[m]))/2 + quiet*power
		}
	}
	copy(s.products[places+1:], s.products[1:])
	copy(s.energies[places+1:], s.energies[1:])
	sum, energy := complex(0, 0), 0.0
	for n, product := range s.products {
		sum, energy = sum+product, energy+s.energies[n]
		s.products[n], s.energies[n] = sum, energy
	}
	return s
}

// strongest gives the largest coefficient among the spans that start in one of so many steps, and that start.
func (s sums) strongest(step, steps int) (r complex128, start int) {
	starts := len(s.products) - s.span
	first, end, bestEnergy := step*starts/steps, (step+1)*starts/steps, 1.0
	for n := first; n < max(end, first+1); n++ {
		sum, energy := s.products[n+s.span]-s.products[n], s.energies[n+s.span]-s.energies[n]
		if iqstep.Power(sum)*bestEnergy*bestEnergy > iqstep.Power(r)*energy*energy {
			r, bestEnergy, start = sum, energy, n
		}
	}
	return r * complex(1/bestEnergy, 0), start
}
