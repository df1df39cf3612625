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

// Tile tells where each point of a transform lies in a signal.
type Tile struct {
	at   [Points]int // the index of the point's first channel, or -1 if the point is absent
	last int         // the largest of those
}

// NewTile returns the tile of a signal's first count rows, which start stride values apart. They are the
// first points, or if reversed is set the last ones, backwards. The other points are absent.
func NewTile(count, stride int, reversed bool) Tile {
	t := Tile{last: (count - 1) * stride}
	for n := range t.at {
		if t.at[n] = n * stride; n >= count {
			t.at[n] = -1
		}
	}
	if reversed {
		slices.Reverse(t.at[:])
	}
	return t
}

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
//	for j, c: spectrum[j][c] = the sum over present n of basis[n][j] * signal[tile.at[n]+c]
func (s *Set) Analyse(spectrum Matrix, signal []float32, tile *Tile, channels int) {
	width := s.vectorised(channels)
	if width > 0 {
		transform(s.analyse, spectrum, signal, tile, width, false)
	}
	for j := 0; j < Planes && width < channels; j++ {
		sums := spectrum.Data[j*spectrum.Row:][width:channels]
		clear(sums)
		for n, at := range &tile.at {
			if at >= 0 {
				addScaled(sums, signal[at+width:], basis[n][j])
			}
		}
	}
}

// Synthesise is the transpose of Analyse.
//
//	for present n, c:
//		if !add { signal[tile.at[n]+c] = 0 }
//		signal[tile.at[n]+c] += the sum over j of basis[n][j] * spectrum[j][c]
func (s *Set) Synthesise(signal []float32, spectrum Matrix, tile *Tile, channels int, add bool) {
	width := s.vectorised(channels)
	if width > 0 {
		transform(s.synthesise, spectrum, signal, tile, width, add)
	}
	for n := 0; n < Points && width < channels; n++ {
		if at := tile.at[n]; at >= 0 {
			if !add {
				clear(signal[at+width : at+channels])
			}
			for j, factor := range &basis[n] {
				addScaled(signal[at+width:at+channels], spectrum.Data[j*spectrum.Row+width:], factor)
			}
		}
	}
}

// transformer is the assembly of Analyse or Synthesise, for the first width channels.
type transformer func(spectrum, signal *float32, points *int, stride, width int, add bool)

func transform(run transformer, spectrum Matrix, signal []float32, tile *Tile, width int, add bool) {
	run(first(spectrum.Data, (Planes-1)*spectrum.Row+width), first(signal, tile.last+width),
		&tile.at[0], spectrum.Row, width, add)
}
