package channel

import "math"

// iq is a sample on the hot path. Go multiplies complex64 values in double precision, which is slower.
type iq struct{ i, q float32 }

func toIQ(x complex128) iq { return iq{float32(real(x)), float32(imag(x))} }

// phasor returns exp(j2π·turns).
func phasor(turns float64) iq {
	sin, cos := math.Sincos(2 * math.Pi * (turns - math.Floor(turns)))
	return iq{float32(cos), float32(sin)}
}

func (a iq) plus(b iq) iq           { return iq{a.i + b.i, a.q + b.q} }
func (a iq) times(b iq) iq          { return iq{a.i*b.i - a.q*b.q, a.i*b.q + a.q*b.i} }
func (a iq) scaled(gain float32) iq { return iq{a.i * gain, a.q * gain} }
