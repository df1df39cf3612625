package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// copy moves each row's whole vectors, and then the lanes of the mask that follow them.
func (s *isa) copy() {
	s.function("copy", "to, from *float32, mask *int32, rows, toRow, fromRow, width int")
	toRow, fromRow, width, v := byteCount("toRow"), byteCount("fromRow"), byteCount("width"), s.vector()
	eachRow := func(body func(to, from reg.Register)) {
		to, from := argument("to"), argument("from")
		repeat(argument("rows"), func() {
			body(to, from)
			ADDQ(toRow, to)
			ADDQ(fromRow, from)
		})
	}
	tails, done, mask := newLabel("tails"), newLabel("done"), Mem{Base: argument("mask")}
	TESTQ(width, width)
	JZ(LabelRef(tails))
	eachRow(func(to, from reg.Register) {
		s.eachVector(func(j reg.Register) {
			VMOVUPS(at(from, j), v)
			VMOVUPS(v, at(to, j))
		})
	})
	Label(tails)
	CMPL(mask, U8(0))
	JE(LabelRef(done))
	lanes := s.loadMask(mask)
	eachRow(func(to, from reg.Register) {
		s.load(at(from, width), lanes, v)
		s.store(v, lanes, at(to, width))
	})
	Label(done)
	s.finish()
}
