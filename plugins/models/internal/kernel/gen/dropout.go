package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (s *isa) dropout() {
	laneNumbers := GLOBL("laneNumbers"+s.name, RODATA|NOPTR)
	for lane := range s.lanes {
		DATA(4*lane, U32(lane))
	}

	s.function("dropout", "to, from *float32, key, first, second uint32, threshold, scale, fill float32, width int")
	to, from, zero := argument("to"), argument("from"), s.zero()
	counter, first, second := s.broadcast("key"), s.broadcast("first"), s.broadcast("second")
	threshold, scale, fill := s.broadcast("threshold"), s.broadcast("scale"), s.broadcast("fill")
	step, bits, v := s.vector(), s.vector(), s.vector()
	VPBROADCASTD(ConstData("lanes"+s.name, U32(s.lanes)), step)
	VPADDD(laneNumbers, counter, counter)
	s.eachVector(func(i reg.Register) {
		VPSRLD(U8(16), counter, v)
		VXORPS(v, counter, bits)
		VPMULLD(first, bits, bits)
		VPSRLD(U8(13), bits, v)
		VXORPS(v, bits, bits)
		VPMULLD(second, bits, bits)
		VPSRLD(U8(8), bits, bits)
		VCVTDQ2PS(bits, bits)
		dropped := s.compare(threshold, greater, bits)
		s.choose(dropped, zero, scale, bits)
		s.choose(dropped, fill, zero, v)
		VFMADD231PS(at(from, i), bits, v)
		VMOVUPS(v, at(to, i))
		VPADDD(step, counter, counter)
	})
	s.finish()
}
