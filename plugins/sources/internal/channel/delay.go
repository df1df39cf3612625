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

// apply sets out[n] to Σ f[tap]·x[n+tap], where both slices hold I and Q in turn.
func (f *delayFilter) apply(out, x []float32) {
	f0, f1, f2, f3, f4, f5, f6, f7 := f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7] // Kept in registers.
	for n := range out {
		w := x[n : n+2*delayTaps : n+2*delayTaps]
		out[n] = (f0*w[0] + f1*w[2] + f2*w[4] + f3*w[6]) + (f4*w[8] + f5*w[10] + f6*w[12] + f7*w[14])
	}
}
