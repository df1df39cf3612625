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
	Lags        []int
	Span, Steps int
	Cycle       float64
	Phase       bool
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
		power := w.Center()
		energies := w.Real(len(w.X) + 1)
		for n, x := range w.X {
			energies[n+1] = energies[n] + iqstep.Power(x) + quiet*power
		}
		for i, lag := range c.Lags {
			if lag >= len(w.X) || power == 0 {
				continue
			}
			sums := c.runningSums(w, lag)
			for step := range c.Steps {
				r := c.strongest(sums, energies, lag, step)
				for part, value := range []float64{cmplx.Abs(r), real(r), imag(r)}[:parts] {
					out[((step*len(c.Lags)+i)*parts+part)*streams+stream] = float32(value)
				}
			}
		}
	}), nil
}

// runningSums gives, at n, the sum over m < n of x[m+lag] * conj(x[m]) * exp(-2πi * cycle * m).
func (c config) runningSums(w *iqstep.Work, lag int) []complex128 {
	sums := w.Complex(len(w.X) - lag + 1)
	sum, turn, step := complex(0, 0), complex(1, 0), cmplx.Rect(1, -2*math.Pi*c.Cycle)
	for m, later := range w.X[lag:] {
		product := later * cmplx.Conj(w.X[m])
		if c.Cycle != 0 {
			product, turn = product*turn, turn*step
		}
		sum += product
		sums[m+1] = sum
	}
	return sums
}

// strongest gives the largest coefficient among the spans that start in one step.
func (c config) strongest(sums []complex128, energies []float64, lag, step int) complex128 {
	products := len(sums) - 1
	span := min(cmp.Or(c.Span, products), products)
	starts := products - span + 1
	first := step * starts / c.Steps
	best, bestEnergy := complex(0, 0), 1.0
	for n := first; n == first || n < (step+1)*starts/c.Steps; n++ {
		sum, energy := sums[n+span]-sums[n], (energies[n+span]-energies[n]+energies[n+lag+span]-energies[n+lag])/2
		if iqstep.Power(sum)*bestEnergy*bestEnergy > iqstep.Power(best)*energy*energy {
			best, bestEnergy = sum, energy
		}
	}
	return best * complex(1/bestEnergy, 0)
}
