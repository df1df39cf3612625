package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var labels int

// newLabel returns a name that no other label has.
func newLabel(purpose string) string {
	labels++
	return fmt.Sprintf("%s%d", purpose, labels)
}

// argument loads a pointer or integer parameter.
func argument(name string) reg.Register { return Load(Param(name), GP64()) }

// onStack addresses a parameter without taking a register.
func onStack(name string) Mem {
	parameter, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return parameter.Addr
}

// byteCount loads a parameter that counts float32 values, as a count of bytes.
func byteCount(name string) reg.Register {
	n := argument(name)
	SHLQ(U8(2), n)
	return n
}

func clone(r reg.Register) reg.Register {
	c := GP64()
	MOVQ(r, c)
	return c
}

// at addresses the memory at a byte offset from base.
func at(base, offset reg.Register) Mem { return Mem{Base: base, Index: offset, Scale: 1} }

// repeat runs body count times, at least once, and uses up count.
func repeat(count Op, body func()) {
	loop := newLabel("repeat")
	Label(loop)
	body()
	DECQ(count)
	JG(LabelRef(loop))
}

// eachVector runs body with the byte offset of each vector in the parameter "width".
func (s *isa) eachVector(body func(offset reg.Register)) {
	loop, offset := newLabel("vector"), GP64()
	XORQ(offset, offset)
	Label(loop)
	body(offset)
	ADDQ(U8(s.bytes()), offset)
	CMPQ(offset, byteCount("width"))
	JL(LabelRef(loop))
}

// addTo adds v to the vector in memory, and overwrites v with the sum.
func addTo(sum Mem, v reg.Register) {
	VADDPS(sum, v, v)
	VMOVUPS(v, sum)
}
