package kernel

import "math"

// Curve is an activation function. The zero Curve is ReLU. Any other is (e+Lift)/(e+2), with
// e = exp(Steepness*z) - 1.
type Curve struct{ Steepness, Lift float32 }

// The curves that are not ReLU.
var (
	Tanh    = Curve{Steepness: 2}
	Sigmoid = Curve{Steepness: 1, Lift: 1}
)

// saturation is an exponent beyond which a curve is flat in float32.
const saturation = 40

// Activate applies a curve and a scale in place. NaN stays NaN.
//
//	for i: z[i] = scale * curve(z[i])
func (s *Set) Activate(z []float32, curve Curve, scale float32) {
	width := s.vectorised(len(z))
	if width > 0 {
		s.activate(&z[0], curve.Steepness, curve.Lift, scale, saturation, width)
	}
	for i := width; i < len(z); i++ {
		if curve == (Curve{}) {
			z[i] = scale * max(z[i], 0)
			continue
		}
		e := float32(math.Expm1(float64(min(curve.Steepness*z[i], saturation))))
		z[i] = scale * ((e + curve.Lift) / (e + 2))
	}
}

// Slope is an activation's derivative as a polynomial in its output y. It is 0 where y equals Dead.
type Slope struct{ Constant, Linear, Square, Dead float32 }

// ActivateBackward carries a gradient back through the Activate that gave y, in place.
//
//	for i: d[i] *= 0 if y[i] == f.Dead, else f.Constant + f.Linear*y[i] + f.Square*y[i]*y[i]
func (s *Set) ActivateBackward(d, y []float32, f Slope) {
	width := s.vectorised(len(d))
	if width > 0 {
		s.activateBackward(&d[0], first(y, width), f.Constant, f.Linear, f.Square, f.Dead, width)
	}
	for i := width; i < len(d); i++ {
		var slope float32
		if y[i] != f.Dead {
			slope = f.Constant + y[i]*(f.Linear+y[i]*f.Square)
		}
		d[i] *= slope
	}
}
