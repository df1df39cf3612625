package main

import "math"

// linear is a straight-line program for a linear map. Values 0 to inputs-1 are its inputs, and each
// step defines the next value.
type linear struct {
	inputs  int
	steps   []step
	outputs []term
}

// step is x + ratio*y: one addition, subtraction or fused multiply-add.
type step struct {
	x, y  int
	ratio float64
}

// term is a value with a factor still to be applied, so that most factors merge into a later step.
// The zero term is the number 0.
type term struct {
	value  int
	factor float64
}

func (t term) times(factor float64) term { return term{t.value, t.factor * factor} }

func near(a, b float64) bool { return math.Abs(a-b) < 1e-12 }

func (p *linear) add(a, b term) term {
	if near(a.factor, 0) {
		return b
	}
	if near(b.factor, 0) {
		return a
	}
	if near(b.factor, 1) {
		a, b = b, a
	}
	p.steps = append(p.steps, step{a.value, b.value, b.factor / a.factor})
	return term{p.inputs + len(p.steps) - 1, a.factor}
}

// transposed returns the program for the transposed matrix, by running p backwards.
func (p *linear) transposed() *linear {
	t := &linear{inputs: len(p.outputs)}
	sums := make([]term, p.inputs+len(p.steps))
	for i, out := range p.outputs {
		sums[out.value] = t.add(sums[out.value], term{i, out.factor})
	}
	for i := len(p.steps) - 1; i >= 0; i-- {
		s, sum := p.steps[i], sums[p.inputs+i]
		sums[s.x] = t.add(sums[s.x], sum)
		sums[s.y] = t.add(sums[s.y], sum.times(s.ratio))
	}
	t.outputs = sums[:p.inputs]
	return t
}

type bin struct{ re, im term }

// fft returns bins 0 to n/2 of the sum over t of x[t]*exp(2*pi*i*f*t/n), by radix-2 decimation in
// time. x is the n real inputs that lie stride apart from first.
func (p *linear) fft(n, first, stride int) []bin {
	if n == 1 {
		return []bin{{re: term{first, 1}}}
	}
	even, odd := p.fft(n/2, first, 2*stride), p.fft(n/2, first+stride, 2*stride)
	bins := make([]bin, n/2+1)
	for f, e := range even {
		sin, cos := math.Sincos(2 * math.Pi * float64(f) / float64(n))
		re := p.add(odd[f].re.times(cos), odd[f].im.times(-sin))
		im := p.add(odd[f].re.times(sin), odd[f].im.times(cos))
		bins[n/2-f] = bin{p.add(e.re, re.times(-1)), p.add(im, e.im.times(-1))}
		bins[f] = bin{p.add(e.re, re), p.add(e.im, im)}
	}
	return bins
}

// analysis returns the program for the matrix that package kernel calls basis, or without the
// sums re+im for its fourierBasis.
func analysis(sums bool) *linear {
	const points = 32
	p := &linear{inputs: points}
	bins := p.fft(points, 0, 1)
	p.outputs = []term{bins[0].re, bins[points/2].re}
	for _, b := range bins[1 : points/2] {
		p.outputs = append(p.outputs, b.re, b.im)
		if sums {
			p.outputs = append(p.outputs, p.add(b.re, b.im))
		}
	}
	return p
}
