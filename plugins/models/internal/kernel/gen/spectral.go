package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	"fmt"
	"math"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rows addresses one vector of channels in each row of a matrix.
type rows struct{ first, stride reg.Register }

func (r rows) at(j int) Mem {
	offset := GP64()
	IMUL3Q(U8(j), r.stride, offset)
	return at(r.first, offset)
}

func (r rows) load(j int, v reg.Register)  { VMOVUPS(r.at(j), v) }
func (r rows) store(j int, v reg.Register) { VMOVUPS(v, r.at(j)) }

// tile addresses one vector of channels in a signal's points.
type tile struct{ signal, points reg.Register }

// ifPresent runs body on point n of the signal, unless the tile lacks that point.
func (t tile) ifPresent(n int, body func(Mem)) {
	absent, index := newLabel("absent"), GP64()
	MOVQ(Mem{Base: t.points, Disp: 8 * n}, index)
	TESTQ(index, index)
	JS(LabelRef(absent))
	body(Mem{Base: t.signal, Index: index, Scale: 4})
	Label(absent)
}

// tiled starts a function between a tile and its planes.
func (s *isa) tiled(name string) (rows, tile) {
	s.function(name, "spectrum, signal *float32, points *int, stride, width int, add bool")
	return rows{argument("spectrum"), byteCount("stride")}, tile{argument("signal"), argument("points")}
}

func (s *isa) analyse() {
	planes, t := s.tiled("analyse")
	s.transform(analysis(true), func(n int, v reg.Register) {
		VXORPS(v, v, v)
		t.ifPresent(n, func(point Mem) { VMOVUPS(point, v) })
	}, planes.store, planes.first, t.signal)
}

func (s *isa) synthesise() {
	planes, t := s.tiled("synthesise")
	add := Load(Param("add"), GP8())
	s.transform(analysis(true).transposed(), planes.load, func(n int, v reg.Register) {
		t.ifPresent(n, func(point Mem) {
			write := newLabel("write")
			TESTB(add, add)
			JZ(LabelRef(write))
			VADDPS(point, v, v)
			Label(write)
			VMOVUPS(v, point)
		})
	}, planes.first, t.signal)
}

func (s *isa) fourier(name string, p *linear) {
	s.function(name, "to, from *float32, toRow, fromRow, width int")
	to, from := rows{argument("to"), byteCount("toRow")}, rows{argument("from"), byteCount("fromRow")}
	s.transform(p, from.load, to.store, to.first, from.first)
}

// transform ends a function by running p on each vector of channels, moving the pointers along.
// write may overwrite its vector.
func (s *isa) transform(p *linear, read, write func(index int, v reg.Register), pointers ...reg.Register) {
	out := s.vector()
	a := newAllocator(p, s.vectors(s.registers-s.scratch-1), s.bytes(), read)
	s.eachVector(func(reg.Register) {
		for i, step := range p.steps {
			x, y, sum := a.operands(i)
			switch {
			case near(step.ratio, 1):
				VADDPS(y, x, sum)
			case near(step.ratio, -1):
				VSUBPS(y, x, sum)
			default:
				VBROADCASTSS(constant(step.ratio), sum)
				VFMADD213PS(x, y, sum)
			}
			for j, result := range p.outputs {
				if result.value != p.inputs+i {
					continue
				}
				if near(result.factor, 1) {
					VMOVAPS(sum, out)
				} else {
					VBROADCASTSS(constant(result.factor), out)
					VMULPS(sum, out, out)
				}
				write(j, out)
			}
		}
		for _, pointer := range pointers {
			ADDQ(U8(s.bytes()), pointer)
		}
	})
	s.finish()
}

var constants = map[uint32]Mem{}

func constant(value float64) Mem {
	bits := math.Float32bits(float32(value))
	if _, ok := constants[bits]; !ok {
		constants[bits] = ConstData(fmt.Sprintf("float%08x", bits), U32(bits))
	}
	return constants[bits]
}

// allocator keeps a program's values in registers, and spills the one that is needed last.
type allocator struct {
	*linear
	registers []reg.Register
	holds     []int // the value in each register, or -1
	spilled   map[int]Mem
	stack     reg.Register // aligned to a vector
	bytes     int
	read      func(input int, to reg.Register)
}

func newAllocator(p *linear, registers []reg.Register, bytes int, read func(int, reg.Register)) *allocator {
	stack := GP64()
	LEAQ(AllocLocal(bytes).Offset(bytes-1), stack)
	ANDQ(I8(-bytes), stack)
	return &allocator{p, registers, slices.Repeat([]int{-1}, len(registers)), map[int]Mem{}, stack, bytes, read}
}

// operands returns three different registers for step i, the first two filled.
func (a *allocator) operands(i int) (x, y, sum reg.Register) {
	return a.fetch(a.steps[i].x, i), a.fetch(a.steps[i].y, i), a.take(a.inputs+i, i)
}

func (a *allocator) fetch(value, now int) reg.Register {
	if r := slices.Index(a.holds, value); r >= 0 {
		return a.registers[r]
	}
	v := a.take(value, now)
	if home, ok := a.spilled[value]; ok {
		VMOVUPS(home, v)
	} else {
		a.read(value, v)
	}
	return v
}

// take gives value a register.
func (a *allocator) take(value, now int) reg.Register {
	victim := slices.MaxFunc(a.holds, func(u, v int) int { return a.wait(u, now) - a.wait(v, now) })
	r := slices.Index(a.holds, victim)
	if _, saved := a.spilled[victim]; !saved && victim >= a.inputs && a.wait(victim, now) < len(a.steps) {
		AllocLocal(a.bytes)
		a.spilled[victim] = Mem{Base: a.stack, Disp: len(a.spilled) * a.bytes}
		VMOVUPS(a.registers[r], a.spilled[victim])
	}
	a.holds[r] = value
	return a.registers[r]
}

// wait counts the steps from now to value's next use. It is len(steps) if there is none.
func (a *allocator) wait(value, now int) int {
	if i := slices.IndexFunc(a.steps[now:], func(s step) bool { return s.x == value || s.y == value }); i >= 0 {
		return i
	}
	return len(a.steps)
}
