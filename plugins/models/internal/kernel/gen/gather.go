package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// gather keeps a block of sums in registers while it runs through the terms. It returns false at an
// offset beyond limit.
func (s *isa) gather() {
	s.function("gather", "sums, x *float32, terms *uint32, count, limit, width int", "bool")
	sums, x, limit, left := argument("sums"), argument("x"), argument("limit"), byteCount("width")
	factor, block, beyond := s.vector(), s.vectors(8), newLabel("beyond")
	for ; len(block) > 0; block = block[1:] {
		again, narrower, size := newLabel("block"), newLabel("narrower"), U32(len(block)*s.bytes())
		Label(again)
		CMPQ(left, size)
		JL(LabelRef(narrower))
		for j, sum := range block {
			VMOVUPS(Mem{Base: sums, Disp: j * s.bytes()}, sum)
		}
		term, offset, run := argument("terms"), GP64(), GP64()
		repeat(argument("count"), func() {
			MOVL(Mem{Base: term}, offset.As32())
			CMPQ(offset, limit)
			JG(LabelRef(beyond))
			LEAQ(Mem{Base: x, Index: offset, Scale: 4}, run)
			VBROADCASTSS(Mem{Base: term, Disp: 4}, factor)
			for j, sum := range block {
				VFMADD231PS(Mem{Base: run, Disp: j * s.bytes()}, factor, sum)
			}
			ADDQ(U8(8), term)
		})
		for j, sum := range block {
			VMOVUPS(sum, Mem{Base: sums, Disp: j * s.bytes()})
		}
		ADDQ(size, sums)
		ADDQ(size, x)
		SUBQ(size, left)
		JMP(LabelRef(again))
		Label(narrower)
	}
	Label(beyond)
	finished := GP8()
	TESTQ(left, left)
	SETEQ(finished)
	Store(finished, ReturnIndex(0))
	s.finish()
}
