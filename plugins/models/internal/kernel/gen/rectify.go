package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

func (s *isa) rectify() {
	s.function("rectify", "z, bias, sum, squares *float32, floor float32, rows, channels, width int")
	z, bias, sum, squares := argument("z"), argument("bias"), argument("sum"), argument("squares")
	floor, row, v, square := s.broadcast("floor"), byteCount("channels"), s.vector(), s.vector()
	repeat(argument("rows"), func() {
		s.eachVector(func(c reg.Register) {
			VMOVUPS(at(z, c), v)
			VADDPS(at(bias, c), v, v)
			VMAXPS(v, floor, v) // In this order a NaN in v survives.
			VMOVUPS(v, at(z, c))
			VMULPS(v, v, square)
			addTo(at(squares, c), square)
			addTo(at(sum, c), v)
		})
		ADDQ(row, z)
	})
	s.finish()
}

func (s *isa) rectifyBackward() {
	s.function("rectifyBackward",
		"dz, z, gain, slope, offset, dBias *float32, floor float32, rows, channels, width int")
	dz, z, dBias := argument("dz"), argument("z"), argument("dBias")
	gain, slope, offset := argument("gain"), argument("slope"), argument("offset")
	floor, row, zero := s.broadcast("floor"), byteCount("channels"), s.zero()
	v, incoming, d := s.vector(), s.vector(), s.vector()
	repeat(argument("rows"), func() {
		s.eachVector(func(c reg.Register) {
			VMOVUPS(at(z, c), v)
			VMOVUPS(at(dz, c), incoming)
			VMOVUPS(at(offset, c), d)
			VFMADD231PS(at(slope, c), v, d)
			VFMADD231PS(at(gain, c), incoming, d)
			s.choose(s.compare(v, greater, floor), d, zero, d)
			VMOVUPS(d, at(dz, c))
			addTo(at(dBias, c), d)
		})
		ADDQ(row, z)
		ADDQ(row, dz)
	})
	s.finish()
}
