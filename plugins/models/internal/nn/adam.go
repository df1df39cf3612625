package nn

import "math"

// Adam is the optimiser of Kingma and Ba (2015), with PyTorch's defaults for all but the rate.
type Adam struct{ Rate float64 }

const (
	meanDecay   = 0.9
	squareDecay = 0.999
	adamEpsilon = 1e-8
)

// update takes step number p.step, which counts from 1.
func (a Adam) update(p *pass, parameters []*parameter) {
	const chunk = 1 << 14
	rate := float32(a.Rate / (1 - math.Pow(meanDecay, float64(p.step))))
	unbias := float32(1 / math.Sqrt(1-math.Pow(squareDecay, float64(p.step))))
	for _, w := range parameters {
		p.each(len(w.values), chunk, func(_ *scratch, from, to int) {
			values, means, squares := w.values[from:to], w.mean[from:to], w.square[from:to]
			for i, g := range w.gradient[from:to] {
				mean := flush(meanDecay*means[i] + (1-meanDecay)*g)
				square := flush(squareDecay*squares[i] + (1-squareDecay)*g*g)
				means[i], squares[i] = mean, square
				values[i] -= rate * mean / (float32(math.Sqrt(float64(square)))*unbias + adamEpsilon)
			}
		})
	}
}

// flush rounds what is smaller than 2^-80 to 0. Running means of zeros, and the gradients of sure
// answers, would otherwise sink to denormal numbers, which many processors handle very slowly.
func flush(v float32) float32 {
	if exponent := math.Float32bits(v) >> 23 & 0xff; exponent < 127-80 {
		return 0
	}
	return v
}
