// Package dsp holds the signal processing that the core and the plugins share.
package dsp

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/blas/gonum"
)

const (
	// kaiserBeta gives about 70 dB of stop-band loss.
	kaiserBeta = 7.0
	// phases is the number of tabulated fractional delays; those between are interpolated.
	phases = 128
)

// Resampler changes the rate of I/Q samples by any ratio, with a Kaiser-windowed sinc filter.
// What would alias into the band where its response is flat is 65 dB down.
type Resampler struct {
	toHz   float64
	step   float64   // input samples for each output sample
	margin int       // taps on each side
	taps   []float32 // [phases+1][2*margin]
}

// NewResampler returns a resampler that is flat to 0.46 of the lower rate.
func NewResampler(fromHz, toHz float64) *Resampler { return newResampler(fromHz, toHz, 32) }

// NewSharpResampler returns a slower one that is flat to 0.477, as 106 resource blocks at 20 MS/s need.
func NewSharpResampler(fromHz, toHz float64) *Resampler { return newResampler(fromHz, toHz, 50) }

// newResampler takes the filter's reach on each side, in samples of the lower rate.
func newResampler(fromHz, toHz, zeroCrossings float64) *Resampler {
	step := fromHz / toHz
	stretch := max(1, step)
	margin := 8 * int(math.Ceil(zeroCrossings*stretch/8)) // whole blocks of the dot product
	taps := make([]float32, 0, (phases+1)*2*margin)
	for phase := range phases + 1 {
		for tap := range 2 * margin {
			distance := float64(tap-margin+1) - float64(phase)/phases
			taps = append(taps, float32(WindowedSinc(distance/stretch, zeroCrossings)/stretch))
		}
	}
	return &Resampler{toHz: toHz, step: step, margin: margin, taps: taps}
}

// InputLength is the number of input samples that Resample needs for n output samples.
func (r *Resampler) InputLength(n int) int {
	return int(float64(n-1)*r.step) + 2*r.margin
}

// OutputLength is the most output samples that n input samples give. It may be 0.
func (r *Resampler) OutputLength(n int) int {
	return max(0, int(math.Floor(float64(n-2*r.margin)/r.step))+1)
}

// ToHz is the rate of the output.
func (r *Resampler) ToHz() float64 { return r.toHz }

// Delay is the input index at which output sample 0 lies.
func (r *Resampler) Delay() int { return r.margin - 1 }

// Resample fills out from in. Both hold samples of width values each (2 for one I/Q stream), and in
// has InputLength samples. Output sample i lies at input index Delay + i*fromHz/toHz.
func (r *Resampler) Resample(out, in []float32, width int) {
	span := 2 * r.margin
	scratch := planes.Get().(*[]float32)
	defer planes.Put(scratch)
	*scratch = slices.Grow((*scratch)[:0], len(in)/width)
	plane := (*scratch)[:len(in)/width]
	var blas gonum.Implementation
	for component := range width {
		for i := range plane {
			plane[i] = in[i*width+component]
		}
		for i := range len(out) / width {
			position := float64(i) * r.step
			first := int(position)
			phase := (position - float64(first)) * phases
			row := int(phase)
			// The order of Sdot's sum follows the alignment of its second vector, which is always the same here.
			value := blas.Sdot(span, plane[first:], 1, r.taps[row*span:], 1)
			if blend := float32(phase - float64(row)); blend != 0 {
				value += blend * (blas.Sdot(span, plane[first:], 1, r.taps[(row+1)*span:], 1) - value)
			}
			out[i*width+component] = value
		}
	}
}

// planes holds buffers for one component of an input, in which a filter is a plain dot product.
var planes = sync.Pool{New: func() any { return new([]float32) }}

// WindowedSinc is sin(πx)/(πx) under a Kaiser window that ends at |x| = reach.
func WindowedSinc(x, reach float64) float64 {
	switch {
	case x == 0:
		return 1
	case math.Abs(x) >= reach:
		return 0
	}
	window := besselI0(kaiserBeta*math.Sqrt(1-x*x/(reach*reach))) / besselI0(kaiserBeta)
	return window * math.Sin(math.Pi*x) / (math.Pi * x)
}

// besselI0 sums the power series of the modified Bessel function of order 0.
func besselI0(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-12*sum; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}
