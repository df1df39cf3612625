package radiotest

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
)

// Power is the mean of |x|².
func Power(x []complex128) float64 { return real(cmplxs.Dot(x, x)) / float64(len(x)) }

// Correlation is 1 where a is a multiple of b, and about 1/√len(a) where they are unrelated.
func Correlation(a, b []complex128) float64 {
	return cmplx.Abs(cmplxs.Dot(a, b)) / float64(len(a)) / math.Sqrt(Power(a)*Power(b))
}

// Find returns the start of the stretch of x that is most like the pattern.
func Find(x, pattern []complex128) int {
	start, best := 0, 0.0
	for n := range len(x) - len(pattern) + 1 {
		if c := Correlation(x[n:n+len(pattern)], pattern); c > best {
			start, best = n, c
		}
	}
	return start
}

// Shifted returns x moved up in frequency.
func Shifted(x []complex128, turnsPerSample float64) []complex128 {
	y := make([]complex128, len(x))
	for n := range y {
		y[n] = x[n] * cmplx.Rect(1, 2*math.Pi*turnsPerSample*float64(n))
	}
	return y
}

// Tones returns the DFT of x at k = −edge..edge.
func Tones(x []complex128, edge int) []complex128 {
	bins := fourier.NewCmplxFFT(len(x)).Coefficients(nil, x)
	return append(bins[len(bins)-edge:], bins[:edge+1]...)
}

// Demodulate undoes [cellular.Grid.Modulate], up to a gain, for samples that start with a subframe.
func Demodulate(x []complex128, symbols, resourceBlocks int, center cellular.Center) cellular.Grid {
	size := cellular.FFTSize(resourceBlocks)
	g := cellular.NewGrid(symbols, resourceBlocks)
	for l, symbol := range g {
		half := len(symbol) / 2
		tones := Tones(x[cellular.BodyStart(size, l):][:size], half)
		copy(symbol, tones)
		if center == cellular.EmptyCenter {
			copy(symbol[half:], tones[half+1:])
		}
	}
	return g
}

// Likeness is near 1 where the received symbols hold the cells of want that are not empty, and near 0
// where they do not. It compares the steps between neighbouring cells, which a channel hardly changes.
func Likeness(received, want cellular.Grid) float64 {
	var agreed complex128
	total := 0.0
	for l, symbol := range want {
		var previous complex128
		for row, cell := range symbol {
			if cell != 0 {
				gain := received[l][row] / cell
				agreed += gain * cmplx.Conj(previous)
				total += cmplx.Abs(gain * previous)
				previous = gain
			}
		}
	}
	return cmplx.Abs(agreed) / total
}
