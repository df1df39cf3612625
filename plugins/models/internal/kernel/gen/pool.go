package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// winner is one vector of channels of one pool, after the search for its largest z*scale.
type winner struct {
	y          Mem          // the pool's place in the pooled array
	z          reg.Register // the pool's first row
	channel    reg.Register // byte offsets: of the vector within a row,
	row        reg.Register // and from one row to the next
	value, top reg.Register // the winning z, and z*scale
	scale      reg.Register
}

// eachPool writes a function that finds each pool's winner and hands it to the code that use emits.
// prepare runs first, outside the loops.
func (s *isa) eachPool(name, parameters string, prepare func() (use func(winner))) {
	s.function(name, parameters+", y, z, scale *float32, pools, size, step, channels, width int")
	use := prepare()
	y, scales := argument("y"), argument("scale")
	w := winner{z: argument("z"), row: byteCount("channels"), value: s.vector(), top: s.vector(), scale: s.vector()}
	value, scaled := s.vector(), s.vector()
	repeat(argument("pools"), func() {
		s.eachVector(func(c reg.Register) {
			w.y, w.channel = at(y, c), c
			VMOVUPS(at(scales, c), w.scale)
			VMOVUPS(at(w.z, c), w.value)
			VMULPS(w.scale, w.value, w.top)

			next, done, rival, left := newLabel("rival"), newLabel("won"), clone(c), argument("size")
			Label(next)
			DECQ(left)
			JZ(LabelRef(done))
			ADDQ(w.row, rival)
			VMOVUPS(at(w.z, rival), value)
			VMULPS(w.scale, value, scaled)
			wins := s.compare(scaled, greater, w.top)
			s.choose(wins, value, w.value, w.value)
			s.choose(wins, scaled, w.top, w.top)
			JMP(LabelRef(next))
			Label(done)
			use(w)
		})
		ADDQ(w.row, y)
		ADDQ(byteCount("step"), w.z)
	})
	s.finish()
}

// pool needs no winner, only its value. Multiples of zero carry any NaN past the maxima.
func (s *isa) pool() {
	s.function("pool", "floor, shift, y, z, scale *float32, pools, size, step, channels, width int")
	row, step, zero := byteCount("channels"), byteCount("step"), s.zero()
	floor, scale, shift, top, sum, v := s.vector(), s.vector(), s.vector(), s.vector(), s.vector(), s.vector()
	s.eachVector(func(c reg.Register) {
		VMOVUPS(at(argument("floor"), c), floor)
		VMOVUPS(at(argument("scale"), c), scale)
		VMOVUPS(at(argument("shift"), c), shift)
		y, z := argument("y"), argument("z")
		enter := func(z, v reg.Register) {
			VMAXPS(at(z, c), floor, v) // In this order a NaN in z survives.
			VMULPS(scale, v, v)
			VFMADD231PS(zero, v, sum)
		}
		repeat(argument("pools"), func() {
			done, rival, left := newLabel("won"), clone(z), argument("size")
			VMOVAPS(shift, sum)
			enter(z, top)
			DECQ(left)
			JZ(LabelRef(done))
			repeat(left, func() {
				ADDQ(row, rival)
				enter(rival, v)
				VMAXPS(v, top, top)
			})
			Label(done)
			VADDPS(top, sum, sum)
			VMOVUPS(sum, at(y, c))
			ADDQ(row, y)
			ADDQ(step, z)
		})
	})
	s.finish()
}

func (s *isa) poolSums() {
	s.eachPool("poolSums", "sum, dot *float32", func() func(winner) {
		sum, dot, dy := argument("sum"), argument("dot"), s.vector()
		return func(w winner) {
			VMOVUPS(w.y, dy)
			VMULPS(dy, w.value, w.value)
			addTo(at(dot, w.channel), w.value)
			addTo(at(sum, w.channel), dy)
		}
	})
}

func (s *isa) unpool() {
	s.eachPool("unpool", "dz *float32", func() func(winner) {
		zToDz, zero, dy, v := argument("dz"), s.zero(), s.vector(), s.vector()
		SUBQ(argument("z"), zToDz)
		return func(w winner) {
			z := clone(w.z)
			ADDQ(w.channel, z)
			VMOVUPS(w.y, dy)
			repeat(argument("size"), func() {
				VMULPS(Mem{Base: z}, w.scale, v)
				won := s.compare(v, equal, w.top)
				s.choose(won, dy, zero, v)
				s.choose(won, zero, dy, dy) // Of equal values the first takes it all.
				addTo(at(z, zToDz), v)
				ADDQ(w.row, z)
			})
		}
	})
}
