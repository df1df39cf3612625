package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// gemms writes one function for each width of strip. Three quarters of the registers hold sums.
func (s *isa) gemms() {
	sums := s.registers * 3 / 4
	for vectors := s.registers / 8; vectors >= 1; vectors /= 2 {
		s.gemm(min(12, sums/vectors), vectors)
	}
}

// strip is the state of a function that computes a few vectors' width of every row of c.
type strip struct {
	*isa
	vectors           int
	c, a              reg.Register // the next block's first row
	cRow, aRow, aRow3 reg.Register // strides in bytes
	aColumn, bRow     reg.Register
	ahead             reg.Register // the next address to prefetch
	lanes             reg.Register // which columns exist; nil if all do
}

// gemm writes a strip in blocks of height rows, then one lower block for the rows that remain.
// It does so for each matrix of a stack. Only the strip of one vector heeds its mask.
func (s *isa) gemm(height, vectors int) {
	s.function(fmt.Sprintf("gemm%d", vectors*s.lanes),
		"c, a, b *float32, rows, depth, cRow, aRow, aColumn, bRow int, add bool, mask *int32, "+
			"ahead *float32, aheadStep, count, cStep, aStep, bStep int")
	g := strip{
		isa: s, vectors: vectors, c: GP64(), a: GP64(), cRow: byteCount("cRow"),
		aRow: byteCount("aRow"), ahead: argument("ahead"), aRow3: GP64(), aColumn: byteCount("aColumn"), bRow: byteCount("bRow"),
	}
	LEAQ(Mem{Base: g.aRow, Index: g.aRow, Scale: 2}, g.aRow3)
	if vectors == 1 {
		g.lanes = s.loadMask(Mem{Base: argument("mask")})
	}
	repeat(onStack("count"), func() {
		MOVQ(onStack("c"), g.c)
		MOVQ(onStack("a"), g.a)
		g.matrix(height)
		for _, name := range []string{"c", "a", "b"} {
			ADDQ(byteCount(name+"Step"), onStack(name))
		}
	})
	s.finish()
}

// matrix computes every row of one product.
func (g strip) matrix(height int) {
	rows, taken, done := argument("rows"), g.used, newLabel("done")
	for ; height > 0; height-- {
		again, lower := newLabel("block"), newLabel("lower")
		Label(again)
		CMPQ(rows, U8(height))
		JL(LabelRef(lower))
		g.used = taken
		g.block(height)
		SUBQ(U8(height), rows)
		JG(LabelRef(again))
		JMP(LabelRef(done))
		Label(lower)
	}
	Label(done)
}

// block computes height rows in registers, and moves c and a on to the next rows.
func (g strip) block(height int) {
	sums := make([][]reg.Register, height)
	c := clone(g.c)
	for i := range sums {
		for j := range g.vectors {
			sums[i] = append(sums[i], g.zero())
			if j*g.bytes()%64 == 0 {
				PREFETCHT0(Mem{Base: c, Disp: j * g.bytes()})
			}
		}
		ADDQ(g.cRow, c)
	}

	// One pointer into a serves four rows.
	var quads []reg.Register
	for i := 0; i < height; i += 4 {
		quads = append(quads, clone(g.a))
		LEAQ(Mem{Base: g.a, Index: g.aRow, Scale: 4}, g.a)
	}
	for range 4*len(quads) - height {
		SUBQ(g.aRow, g.a)
	}
	b, bs, factor := argument("b"), g.isa.vectors(g.vectors), g.vector()
	repeat(argument("depth"), func() {
		for j, v := range bs {
			g.load(Mem{Base: b, Disp: j * g.bytes()}, g.lanes, v)
		}
		for i, row := range sums {
			quad := quads[i/4]
			VBROADCASTSS([]Mem{
				{Base: quad}, at(quad, g.aRow), {Base: quad, Index: g.aRow, Scale: 2}, at(quad, g.aRow3),
			}[i%4], factor)
			for j, sum := range row {
				VFMADD231PS(bs[j], factor, sum)
			}
		}
		for _, quad := range quads {
			ADDQ(g.aColumn, quad)
		}
		ADDQ(g.bRow, b)
		PREFETCHT1(Mem{Base: g.ahead})
		ADDQ(onStack("aheadStep"), g.ahead)
	})

	write, add := newLabel("write"), Load(Param("add"), GP8())
	TESTB(add, add)
	JZ(LabelRef(write))
	g.eachSum(sums, clone(g.c), func(sum reg.Register, home Mem) {
		g.load(home, g.lanes, factor)
		VADDPS(factor, sum, sum)
	})
	Label(write)
	g.eachSum(sums, g.c, func(sum reg.Register, home Mem) { g.store(sum, g.lanes, home) })
}

// eachSum visits the sums with their places in c, moving the pointer c past them.
func (g strip) eachSum(sums [][]reg.Register, c reg.Register, visit func(sum reg.Register, home Mem)) {
	for _, row := range sums {
		for j, sum := range row {
			visit(sum, Mem{Base: c, Disp: j * g.bytes()})
		}
		ADDQ(g.cRow, c)
	}
}
