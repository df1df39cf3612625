package channel

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mat"
)

const (
	delayTaps  = 8
	delaySteps = 256 // Delays between one sample and the next.
	// delayBand is the share of the sampled band that the filters are fitted to. Wi-Fi fills 83%.
	delayBand = 0.83
)

// delayFilter estimates a signal between the middle two of eight samples.
type delayFilter [delayTaps]float32

// delayFilters holds the least-squares filter for each fraction step/delaySteps of a sample. With so few
// taps, that is closer than a windowed sinc.
var delayFilters = sync.OnceValue(func() *[delaySteps]delayFilter {
	correlation := func(lag float64) float64 {
		if lag == 0 {
			return 1
		}
		return math.Sin(math.Pi*delayBand*lag) / (math.Pi * delayBand * lag)
	}
	amongTaps, withTarget := mat.NewDense(delayTaps, delayTaps, nil), mat.NewDense(delayTaps, delaySteps, nil)
	amongTaps.Apply(func(a, b int, _ float64) float64 { return correlation(float64(a - b)) }, amongTaps)
	withTarget.Apply(func(tap, step int, _ float64) float64 {
		return correlation(delayTaps/2 - 1 + float64(step)/delaySteps - float64(tap))
	}, withTarget)
	var weights mat.Dense
	if err := weights.Solve(amongTaps, withTarget); err != nil {
		panic(err) // The matrix is a constant, and well conditioned.
	}
	var filters [delaySteps]delayFilter
	for step := range filters {
		for tap := range delayTaps {
			filters[step][tap] = float32(weights.At(tap, step))
		}
	}
	return &filters
})

// apply sets out[n] to Σ f[tap]·x[n+tap].
func (f *delayFilter) apply(out, x []iq) {
	for n := range out {
		w := (*[delayTaps]iq)(x[n : n+delayTaps])
		early := w[0].scaled(f[0]).plus(w[1].scaled(f[1])).plus(w[2].scaled(f[2])).plus(w[3].scaled(f[3]))
		late := w[4].scaled(f[4]).plus(w[5].scaled(f[5])).plus(w[6].scaled(f[6])).plus(w[7].scaled(f[7]))
		out[n] = early.plus(late)
	}
}
