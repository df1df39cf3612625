package kernel

import (
	"math"
	"slices"
)

// A circular correlation of Points values is Planes real products: one each for the two real bins of
// the Fourier transform, and three for each complex bin by Gauss's method.
const (
	Points = 32
	Planes = 2 + 3*(Points/2-1)
)

// Tile holds the index in a signal of the first channel of each point, or -1 for a point that is absent.
type Tile [Points]int

// basis takes points to planes: bin 0, bin Points/2, then re, im and re+im of each bin between.
var basis = func() (b [Points][Planes]float32) {
	for n := range b {
		b[n] = planes(n, func(re, im float64) [3]float64 { return [3]float64{re, im, re + im} }, 1)
	}
	return b
}()

// FilterBasis returns g[Planes][taps], which takes a filter w to planes. With
//
//	spectrum[j] = Analyse(x)[j] * (the sum over k of g[j][k]*w[k])
//
// point Points-1-t of Synthesise(spectrum) is the sum over k of w[k]*x[(t+k) % Points]. That reversal
// makes the map symmetric, so the same two transforms also serve both gradients.
func FilterBasis(taps int) Matrix {
	g := make([]float32, 0, taps*Planes)
	for k := range taps {
		// For u = re + i*im, Re(u*(a+ib)*(c+id)) = (re+im)*a*c + (im-re)*b*d - im*(a+b)*(c+d).
		// Each complex bin also stands for its mirror image, so it counts twice.
		column := planes(1-k, func(re, im float64) [3]float64 {
			return [3]float64{2 * (re + im), 2 * (im - re), -2 * im}
		}, 1.0/Points)
		g = append(g, column[:]...)
	}
	return RowMajor(g, Planes).T()
}

// planes lays out scale*exp(2*pi*i*f*n/Points) over the bins f, with three values for a complex bin.
func planes(n int, three func(re, im float64) [3]float64, scale float64) (p [Planes]float32) {
	p[0], p[1] = float32(scale), float32(scale*math.Cos(math.Pi*float64(n)))
	for f := 1; f < Points/2; f++ {
		im, re := math.Sincos(2 * math.Pi * float64(f*n) / Points)
		for i, v := range three(re, im) {
			p[3*f-1+i] = float32(scale * v)
		}
	}
	return p
}

// Analyse transforms one tile of a signal. spectrum must be [RowMajor], with a row for each plane.
//
//	for j, c: spectrum[j][c] = the sum over present n of basis[n][j] * signal[tile[n]+c]
func (s *Set) Analyse(spectrum Matrix, signal []float32, tile *Tile, channels int) {
	width := s.vectorised(channels)
	if width > 0 {
		transform(s.analyse, spectrum, signal, tile, width)
	}
	for j := 0; j < Planes && width < channels; j++ {
		sums := spectrum.Data[j*spectrum.Row:][width:channels]
		clear(sums)
		for n, at := range tile {
			if at >= 0 {
				addScaled(sums, signal[at+width:], basis[n][j])
			}
		}
	}
}

// Synthesise is the transpose of Analyse, and adds to the signal.
//
//	for present n, c: signal[tile[n]+c] += the sum over j of basis[n][j] * spectrum[j][c]
func (s *Set) Synthesise(signal []float32, spectrum Matrix, tile *Tile, channels int) {
	width := s.vectorised(channels)
	if width > 0 {
		transform(s.synthesise, spectrum, signal, tile, width)
	}
	for n := 0; n < Points && width < channels; n++ {
		if at := tile[n]; at >= 0 {
			for j, factor := range &basis[n] {
				addScaled(signal[at+width:at+channels], spectrum.Data[j*spectrum.Row+width:], factor)
			}
		}
	}
}

// transformer is the assembly of Analyse or Synthesise, for the first width channels.
type transformer func(spectrum, signal *float32, points *int, stride, width int)

func transform(run transformer, spectrum Matrix, signal []float32, tile *Tile, width int) {
	run(first(spectrum.Data, (Planes-1)*spectrum.Row+width), first(signal, slices.Max(tile[:])+width),
		&tile[0], spectrum.Row, width)
}
