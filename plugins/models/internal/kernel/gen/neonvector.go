package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
)

// encodings holds the 4S form of each instruction that Go's assembler lacks, with no registers
// (Arm Architecture Reference Manual, Advanced SIMD). The x86 name stands for its counterpart.
// FMAX and FMIN give NaN if either operand is, which covers the one order in which x86 does.
var encodings = map[string]uint32{
	"VADDPS": 0x4e20d400, "VSUBPS": 0x4ea0d400, "VMULPS": 0x6e20dc00, "VDIVPS": 0x6e20fc00,
	"VMAXPS": 0x4e20f400, "VMINPS": 0x4ea0f400, "VPMULLD": 0x4ea09c00,
	"VSQRTPS": 0x6ea1f800, "VCVTPS2DQ": 0x4e21a800, "VCVTDQ2PS": 0x4e21d800,
}

// comparisons holds FCMEQ and FCMGT, by the predicate of VCMPPS.
var comparisons = map[operand.Op]uint32{operand.U8(equal): 0x4e20e400, operand.U8(greater): 0x6ea0e400}

func floats(v int) string { return fmt.Sprintf("V%d.S4", v) }
func octets(v int) string { return fmt.Sprintf("V%d.B16", v) }
func whole(v int) string  { return fmt.Sprint("F", v) }

// source returns the number of a vector register that holds an operand.
func (l *lowering) source(o operand.Op) int {
	if m, ok := o.(operand.Mem); ok {
		l.emit("FMOVQ", l.memory(m), whole(loadScratch))
		return loadScratch
	}
	return number(o)
}

// word writes "to = first op second" by its encoding.
func (l *lowering) word(encoding uint32, second, first, to int) {
	l.emit("WORD", fmt.Sprintf("$0x%08x", encoding|uint32(second<<16|first<<5|to)))
}

func (l *lowering) move(from, to int) { l.emit("VMOV", octets(from), octets(to)) }

func (l *lowering) vector(opcode string, o []operand.Op) {
	switch opcode {
	case "VZEROUPPER":
	case "VMOVUPS", "VMOVAPS":
		if from, loads := o[0].(operand.Mem); loads {
			l.emit("FMOVQ", l.memory(from), whole(number(o[1])))
		} else if to, stores := o[1].(operand.Mem); stores {
			l.emit("FMOVQ", whole(number(o[0])), l.memory(to))
		} else {
			l.move(number(o[0]), number(o[1]))
		}
	case "VMASKMOVPS":
		l.maskedMove(o[0], number(o[1]), o[2])
	case "VBROADCASTSS", "VPBROADCASTD":
		l.emit("VLD1R", "("+l.pointer(o[0].(operand.Mem))+")", "["+floats(number(o[1]))+"]")
	case "VXORPS":
		l.emit("VEOR", octets(l.source(o[0])), octets(number(o[1])), octets(number(o[2])))
	case "VPADDD":
		l.emit("VADD", floats(l.source(o[0])), floats(number(o[1])), floats(number(o[2])))
	case "VPSLLD":
		l.emit("VSHL", o[0].Asm(), floats(number(o[1])), floats(number(o[2])))
	case "VPSRLD":
		l.emit("VUSHR", o[0].Asm(), floats(number(o[1])), floats(number(o[2])))
	case "VFMADD231PS":
		l.emit("VFMLA", floats(l.source(o[0])), floats(number(o[1])), floats(number(o[2])))
	case "VFNMADD231PS":
		l.emit("VFMLS", floats(l.source(o[0])), floats(number(o[1])), floats(number(o[2])))
	case "VFMADD213PS": // c = a + b*c
		l.move(l.source(o[0]), resultScratch)
		l.emit("VFMLA", floats(number(o[1])), floats(number(o[2])), floats(resultScratch))
		l.move(resultScratch, number(o[2]))
	case "VBLENDVPS": // mask, yes, no, to
		l.move(number(o[0]), resultScratch)
		l.emit("VBSL", octets(number(o[2])), octets(number(o[1])), octets(resultScratch))
		l.move(resultScratch, number(o[3]))
	case "VCMPPS":
		l.word(comparisons[o[0]], l.source(o[1]), number(o[2]), number(o[3]))
	default:
		switch encoding, ok := encodings[opcode]; {
		case !ok:
			panic("no lowering of " + opcode)
		case len(o) == 2:
			l.word(encoding, 0, l.source(o[0]), number(o[1]))
		default:
			l.word(encoding, l.source(o[0]), number(o[1]), number(o[2]))
		}
	}
}

// maskedMove loads or stores lane by lane, and touches no memory outside the mask.
func (l *lowering) maskedMove(from operand.Op, mask int, to operand.Op) {
	m, loads := from.(operand.Mem)
	if loads {
		l.emit("VEOR", octets(number(to)), octets(number(to)), octets(number(to)))
	} else {
		m = to.(operand.Mem)
	}
	pointer := l.pointer(m)
	for lane := range 4 {
		place := fmt.Sprintf("%d(%s)", 4*lane, pointer)
		l.emit("VMOV", fmt.Sprintf("V%d.S[%d]", mask, lane), valueScratch)
		l.emit("TBZ", "$31", valueScratch, "3(PC)")
		if loads {
			l.emit("MOVWU", place, valueScratch)
			l.emit("VMOV", valueScratch, fmt.Sprintf("V%d.S[%d]", number(to), lane))
		} else {
			l.emit("VMOV", fmt.Sprintf("V%d.S[%d]", number(from), lane), valueScratch)
			l.emit("MOVW", valueScratch, place)
		}
	}
}
