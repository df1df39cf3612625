package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avo knows only x86. So that each kernel is written once, NEON's are made as 128-bit x86 code, and each
// instruction is then lowered to arm64. Registers keep their numbers, and these are left over as scratch.
const (
	addressScratch = "R16"
	valueScratch   = "R17"
	loadScratch    = 31 // a vector: holds an operand that x86 reads from memory
	resultScratch  = 30
)

// lowering gathers one function's arm64 code.
type lowering struct{ nodes []ir.Node }

// text is an operand that is already in arm64 syntax.
type text string

func (t text) Asm() string { return string(t) }

// lowerToNEON replaces a function's code, whose registers are allocated.
func lowerToNEON(function *ir.Function) error {
	var l lowering
	for _, node := range function.Nodes {
		i, ok := node.(*ir.Instruction)
		switch {
		case !ok:
			l.nodes = append(l.nodes, node)
		case strings.HasPrefix(i.Opcode, "V"):
			l.vector(i.Opcode, i.Operands)
		default:
			l.scalar(i.Opcode, i.Operands)
		}
	}
	function.Nodes, function.ISA = l.nodes, nil
	return nil
}

func (l *lowering) emit(opcode string, operands ...string) {
	i := &ir.Instruction{Opcode: opcode}
	for _, o := range operands {
		i.Operands = append(i.Operands, text(o))
	}
	l.nodes = append(l.nodes, i)
}

func number(register operand.Op) int { return int(register.(reg.Physical).PhysicalIndex()) }

func general(register operand.Op) string { return fmt.Sprint("R", number(register)) }

// pointer returns a register that holds m's address.
func (l *lowering) pointer(m operand.Mem) string {
	var base string
	switch m.Base {
	case reg.FramePointer, reg.StaticBase:
		l.emit("MOVD", "$"+m.Asm(), addressScratch)
		return addressScratch
	case reg.StackPointer:
		base, m.Disp = "RSP", m.Disp+8 // past the link register
	default:
		base = general(m.Base)
	}
	if m.Index != nil {
		l.emit("ADD", fmt.Sprintf("%s<<%d", general(m.Index), map[uint8]int{1: 0, 2: 1, 4: 2, 8: 3}[m.Scale]), base, addressScratch)
		base = addressScratch
	}
	if m.Disp != 0 {
		l.emit("ADD", fmt.Sprint("$", m.Disp), base, addressScratch)
		base = addressScratch
	}
	return base
}

// memory returns m as the operand of a load or a store.
func (l *lowering) memory(m operand.Mem) string {
	if m.Base == reg.FramePointer {
		return m.Asm()
	}
	offset := m.Disp
	m.Disp = 0
	return fmt.Sprintf("%d(%s)", offset, l.pointer(m))
}

// value returns a register or a constant that holds an integer operand, which move loads if it is in memory.
func (l *lowering) value(o operand.Op, move string) string {
	switch o := o.(type) {
	case operand.Mem:
		l.emit(move, l.memory(o), valueScratch)
		return valueScratch
	case reg.Register:
		return general(o)
	}
	return o.Asm()
}

var (
	branches = map[string]string{"JMP": "JMP", "JE": "BEQ", "JZ": "BEQ", "JNE": "BNE", "JG": "BGT", "JL": "BLT", "JS": "BMI"}
	moves    = map[string]string{"MOVQ": "MOVD", "MOVL": "MOVWU", "MOVB": "MOVBU"}
	// Of these only a subtraction sets the flags, as the kernels branch on no other.
	updates = map[string]string{"ADDQ": "ADD", "SUBQ": "SUBS", "ANDQ": "AND", "XORQ": "EOR", "SHLQ": "LSL", "IMULQ": "MUL"}
)

func (l *lowering) scalar(opcode string, o []operand.Op) {
	switch {
	case opcode == "RET":
		l.emit("RET")
	case branches[opcode] != "":
		l.emit(branches[opcode], o[0].Asm())
	case moves[opcode] != "":
		if from, loads := o[0].(operand.Mem); loads {
			l.emit(moves[opcode], l.memory(from), general(o[1]))
		} else if to, stores := o[1].(operand.Mem); stores {
			l.emit(moves[opcode], general(o[0]), l.memory(to))
		} else {
			l.emit(moves[opcode], general(o[0]), general(o[1]))
		}
	case updates[opcode] != "":
		l.emit(updates[opcode], l.value(o[0], "MOVD"), l.value(o[1], "MOVD"))
		if to, stores := o[1].(operand.Mem); stores {
			l.emit("MOVD", valueScratch, l.memory(to))
		}
	case opcode == "DECQ":
		l.scalar("SUBQ", []operand.Op{operand.U8(1), o[0]})
	case opcode == "IMUL3Q":
		l.emit("MOVD", o[0].Asm(), valueScratch)
		l.emit("MUL", valueScratch, general(o[1]), general(o[2]))
	case opcode == "LEAQ":
		l.emit("MOVD", l.pointer(o[0].(operand.Mem)), general(o[1]))
	case opcode == "CMPQ":
		l.emit("CMP", l.value(o[1], "MOVD"), l.value(o[0], "MOVD"))
	case opcode == "CMPL":
		l.emit("CMPW", l.value(o[1], "MOVWU"), l.value(o[0], "MOVWU"))
	case opcode == "TESTQ" || opcode == "TESTB": // A byte was loaded with zeros above it.
		l.emit("TST", general(o[0]), general(o[1]))
	case opcode == "SETEQ":
		l.emit("CSET", "EQ", general(o[0]))
	case opcode == "PREFETCHT0":
		l.emit("PRFM", l.memory(o[0].(operand.Mem)), "PLDL1KEEP")
	case opcode == "PREFETCHT1":
		l.emit("PRFM", l.memory(o[0].(operand.Mem)), "PLDL2KEEP")
	default:
		panic("no lowering of " + opcode)
	}
}
