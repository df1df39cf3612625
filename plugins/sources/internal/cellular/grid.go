// Package cellular holds what the LTE and NR downlinks share at 15 kHz spacing with the normal cyclic
// prefix: the resource grid and its timing, constellations, and pseudo-random sequences.
package cellular

import (
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/ofdm"
)

// The shape of a 10 ms frame.
const (
	SpacingHz       = 15_000
	BlockRows       = 12 // Subcarriers in a resource block.
	SubframeSymbols = 14
	Subframes       = 10
)

// Grid holds resource elements by [symbol][row]. Row 0 is the lowest subcarrier.
type Grid [][]complex128

// NewGrid returns an empty grid.
func NewGrid(symbols, resourceBlocks int) Grid {
	g := make(Grid, symbols)
	for l := range g {
		g[l] = make([]complex128, resourceBlocks*BlockRows)
	}
	return g
}

// Subframe returns a view of the symbols of one subframe.
func (g Grid) Subframe(subframe int) Grid {
	return g[subframe*SubframeSymbols:][:SubframeSymbols]
}

// Center tells what lies at the carrier frequency.
type Center bool

// LTE steps over the carrier frequency, and NR puts a subcarrier on it.
const (
	EmptyCenter Center = true
	UsedCenter  Center = false
)

// Modulate returns the samples of a grid that starts with a subframe, at [SampleRateHz]. A full grid
// of unit cells gives unit power (TS 36.211 §6.12, TS 38.211 §5.3.1).
func (g Grid) Modulate(center Center) []complex128 {
	rows := len(g[0])
	size := FFTSize(rows / BlockRows)
	modulator := ofdm.NewModulator(size, 1/math.Sqrt(float64(rows)))
	x := make([]complex128, 0, BodyStart(size, len(g)-1)+size)
	for l, tones := range g {
		if center == EmptyCenter {
			tones = slices.Concat(tones[:rows/2], []complex128{0}, tones[rows/2:])
		}
		prefix := BodyStart(size, l) - len(x)
		x = modulator.Append(x, tones, prefix, prefix+size)
	}
	return x
}

// FFTSize is the smallest power of two, from 128, of which a carrier fills at most 85%.
func FFTSize(resourceBlocks int) int {
	size := 128
	for 100*resourceBlocks*BlockRows > 85*size {
		size *= 2
	}
	return size
}

// SampleRateHz is the rate of [Grid.Modulate]'s output.
func SampleRateHz(resourceBlocks int) float64 {
	return float64(SpacingHz * FFTSize(resourceBlocks))
}

// BodyStart counts the samples from the start of a subframe to the end of a symbol's cyclic prefix.
// Every seventh prefix is longer.
func BodyStart(fftSize, symbol int) int {
	return symbol*fftSize + ((symbol+1)*144+(symbol/7+1)*16)*fftSize/2048
}
