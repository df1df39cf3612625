package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (s *isa) activate() {
	s.function("activate", "z *float32, steepness, lift, scale, limit float32, width int")
	z, scale, v, curved := argument("z"), s.broadcast("scale"), s.vector(), newLabel("curved")
	eachValue := func(curve func()) {
		s.eachVector(func(i reg.Register) {
			VMOVUPS(at(z, i), v)
			curve()
			VMULPS(scale, v, v)
			VMOVUPS(v, at(z, i))
		})
		s.finish()
	}
	zero := s.zero()
	CMPL(onStack("steepness"), U8(0))
	JNE(LabelRef(curved))
	eachValue(func() { VMAXPS(v, zero, v) }) // In this order a NaN in v survives.

	Label(curved)
	steepness, lift, high, low := s.broadcast("steepness"), s.broadcast("lift"), s.broadcast("limit"), s.vector()
	two, sum := s.constant(2), s.vector()
	VSUBPS(high, zero, low)
	eachValue(func() {
		VMULPS(steepness, v, v)
		VMINPS(v, high, v)
		VMAXPS(v, low, v)
		s.expm1(v)
		VADDPS(two, v, sum)
		VADDPS(lift, v, v)
		VDIVPS(sum, v, v)
	})
}

// expm1 sets v to exp(v) - 1. With v = n*ln(2) + r, that is 2^n*(exp(r) - 1) + 2^n - 1, and r is small
// enough for seven terms of Taylor's series.
func (s *isa) expm1(v reg.Register) {
	n, power, series, k := s.vector(), s.vector(), s.vector(), s.vector()
	number := func(value float64) reg.Register {
		VBROADCASTSS(constant(value), k)
		return k
	}
	VMULPS(number(math.Log2E), v, n)
	VCVTPS2DQ(n, power)
	VCVTDQ2PS(power, n)
	VFMADD231PS(number(-math.Ln2), n, v)
	VPSLLD(U8(23), power, power) // Into the exponent of 1.
	VPADDD(number(1), power, power)
	VXORPS(series, series, series)
	for term := 7.0; term > 0; term-- {
		VFMADD213PS(number(1/math.Gamma(term+1)), v, series)
	}
	VMULPS(v, series, series)
	VSUBPS(number(1), power, v)
	VFMADD231PS(power, series, v)
}

func (s *isa) activateBackward() {
	s.function("activateBackward", "d, y *float32, constant, linear, square, dead float32, width int")
	d, ys, zero, y, slope := argument("d"), argument("y"), s.zero(), s.vector(), s.vector()
	offset, linear, square, dead := s.broadcast("constant"), s.broadcast("linear"), s.broadcast("square"), s.broadcast("dead")
	s.eachVector(func(i reg.Register) {
		VMOVUPS(at(ys, i), y)
		VMOVAPS(square, slope)
		VFMADD213PS(linear, y, slope)
		VFMADD213PS(offset, y, slope)
		s.choose(s.compare(y, equal, dead), zero, slope, slope)
		VMULPS(at(d, i), slope, slope)
		VMOVUPS(slope, at(d, i))
	})
	s.finish()
}
