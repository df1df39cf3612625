package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa hides all that differs between the instruction sets. Operands are in Go's order: result last.
type isa struct {
	name      string
	lanes     int // float32 values in a vector
	registers int
	scratch   int // the last registers, which kernels may not take
	used      int // vector registers that the current function has taken
}

// Predicates of VCMPPS, for compare(a, predicate, b).
const (
	equal   = 0x00
	greater = 0x1e
)

func (s *isa) wide() bool { return s.lanes == 16 }

// bytes is the size of a vector.
func (s *isa) bytes() int { return 4 * s.lanes }

// function starts a kernel.
func (s *isa) function(name, parameters string, results ...string) {
	TEXT(name+s.name, 0, "func("+parameters+") "+strings.Join(results, ""))
	Pragma("noescape")
	s.used = 0
}

func (s *isa) finish() {
	VZEROUPPER()
	RET()
}

// vector takes the next vector register. avo's own allocator could give AVX2 one of the upper sixteen.
func (s *isa) vector() reg.Register {
	if s.used == s.registers-s.scratch {
		panic(fmt.Sprintf("%s has only %d vector registers", s.name, s.registers))
	}
	size := map[int]reg.Spec{4: reg.S128, 8: reg.S256, 16: reg.S512}[s.lanes]
	s.used++
	return reg.Vector.Lookup(reg.Index(s.used-1), size)
}

func (s *isa) vectors(n int) []reg.Register {
	all := make([]reg.Register, n)
	for i := range all {
		all[i] = s.vector()
	}
	return all
}

func (s *isa) zero() reg.Register {
	v := s.vector()
	VXORPS(v, v, v)
	return v
}

// broadcast fills a new vector with a 32-bit parameter.
func (s *isa) broadcast(name string) reg.Register {
	address, v := GP64(), s.vector()
	LEAQ(onStack(name), address)
	VBROADCASTSS(Mem{Base: address}, v)
	return v
}

// constant fills a new vector with a number.
func (s *isa) constant(value float64) reg.Register {
	v := s.vector()
	VBROADCASTSS(constant(value), v)
	return v
}

// mask takes a register that holds one truth value for each lane.
func (s *isa) mask() reg.Register {
	if s.wide() {
		return K()
	}
	return s.vector()
}

// compare returns a new mask of the lanes where "a predicate b" holds.
func (s *isa) compare(a reg.Register, predicate uint8, b Op) reg.Register {
	mask := s.mask()
	VCMPPS(U8(predicate), b, a, mask)
	return mask
}

// choose sets to = yes in mask's lanes, and to = no in the others.
func (s *isa) choose(mask, yes, no, to reg.Register) {
	if s.wide() {
		VBLENDMPS(yes, no, mask, to)
	} else {
		VBLENDVPS(mask, yes, no, to)
	}
}

// loadMask returns a mask of the lanes whose int32 in memory is negative.
func (s *isa) loadMask(from Mem) reg.Register {
	v := s.vector()
	VMOVUPS(from, v)
	if !s.wide() {
		return v
	}
	mask := K()
	VPMOVD2M(v, mask)
	return mask
}

// load reads mask's lanes and zeroes the others. A nil mask means all lanes.
func (s *isa) load(from Mem, mask, to reg.Register) {
	switch {
	case mask == nil:
		VMOVUPS(from, to)
	case s.wide():
		VMOVUPS_Z(from, mask, to)
	default:
		VMASKMOVPS(from, mask, to)
	}
}

// store writes mask's lanes. A nil mask means all lanes.
func (s *isa) store(from, mask reg.Register, to Mem) {
	switch {
	case mask == nil:
		VMOVUPS(from, to)
	case s.wide():
		VMOVUPS(from, mask, to)
	default:
		VMASKMOVPS(from, mask, to)
	}
}
