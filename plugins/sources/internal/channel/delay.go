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
	positions := make([]float64, delaySteps)
	for step := range positions {
		positions[step] = delayTaps/2 - 1 + float64(step)/delaySteps
	}
	weights := fitInterpolators(delayTaps, delayBand, positions)
	var filters [delaySteps]delayFilter
	for step := range filters {
		for tap := range delayTaps {
			filters[step][tap] = float32(weights.At(tap, step))
		}
	}
	return &filters
})

// fitInterpolators returns, a column for each position, the weights with which the samples 0..taps−1
// best estimate the signal there, if it fills the given share of the sampled band evenly.
func fitInterpolators(taps int, band float64, positions []float64) *mat.Dense {
	correlation := func(lag float64) float64 {
		if lag == 0 {
			return 1
		}
		return math.Sin(math.Pi*band*lag) / (math.Pi * band * lag)
	}
	amongTaps, withTarget := mat.NewDense(taps, taps, nil), mat.NewDense(taps, len(positions), nil)
	amongTaps.Apply(func(a, b int, _ float64) float64 { return correlation(float64(a - b)) }, amongTaps)
	withTarget.Apply(func(tap, i int, _ float64) float64 { return correlation(positions[i] - float64(tap)) }, withTarget)
	var weights mat.Dense
	if err := weights.Solve(amongTaps, withTarget); err != nil {
		panic(err) // Callers give constants for which the matrix is well conditioned.
	}
	return &weights
}

// apply sets out[n] to Σ f[tap]·x[n+tap], where both slices hold I and Q in turn.
func (f *delayFilter) apply(out, x []float32) {
	f0, f1, f2, f3, f4, f5, f6, f7 := f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7] // Kept in registers.
	for n := range out {
		w := x[n : n+2*delayTaps : n+2*delayTaps]
		out[n] = (f0*w[0] + f1*w[2] + f2*w[4] + f3*w[6]) + (f4*w[8] + f5*w[10] + f6*w[12] + f7*w[14])
	}
}
