package kernel

import "math"

// Step is the constants of one step of an adaptive optimiser.
type Step struct{ MeanDecay, SquareDecay, Rate, Unbias, Epsilon float32 }

// Descend takes a step of Adam. With a MeanDecay of 0 it is RMSProp, and mean may then be g itself.
//
//	for i:
//		mean[i] = Flush(k.MeanDecay*mean[i] + (1-k.MeanDecay)*g[i])
//		square[i] = Flush(k.SquareDecay*square[i] + (1-k.SquareDecay)*g[i]*g[i])
//		w[i] -= k.Rate * mean[i] / (sqrt(square[i])*k.Unbias + k.Epsilon)
func (s *Set) Descend(w, g, mean, square []float32, k Step) {
	width := s.vectorised(len(w))
	if width > 0 {
		s.descend(&w[0], first(g, width), first(mean, width), first(square, width),
			k.MeanDecay, k.SquareDecay, k.Rate, k.Unbias, k.Epsilon, negligible, width)
	}
	for i := width; i < len(w); i++ {
		square[i] = Flush(k.SquareDecay*square[i] + (1-k.SquareDecay)*g[i]*g[i])
		mean[i] = Flush(k.MeanDecay*mean[i] + (1-k.MeanDecay)*g[i])
		w[i] -= k.Rate * mean[i] / (float32(math.Sqrt(float64(square[i])))*k.Unbias + k.Epsilon)
	}
}

const negligible = 0x1p-80

// Flush rounds what is smaller than 2^-80 to 0. Running means of zeros, and the gradients of sure
// answers, would otherwise sink to denormal numbers, which many processors handle very slowly.
func Flush(v float32) float32 {
	if math.Abs(float64(v)) < negligible {
		return 0
	}
	return v
}
