package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (s *isa) contest() {
	s.function("contest",
		"values *float32, places *int32, from *float32, fromPlaces *int32, pools, size, stride, channels, width int")
	given := newLabel("given")
	CMPQ(onStack("fromPlaces"), U8(0))
	JNE(LabelRef(given))
	s.contests(false)
	Label(given)
	s.used = 0
	s.contests(true)
}

// contests ends a function with the loops of a contest whose places are given, or else counted.
func (s *isa) contests(given bool) {
	values, places, from, fromPlaces := argument("values"), argument("places"), argument("from"), argument("fromPlaces")
	row, step := byteCount("channels"), byteCount("channels")
	IMULQ(onStack("stride"), step)
	zero, start, stride, one := s.zero(), s.zero(), s.broadcast("stride"), s.vector()
	VPBROADCASTD(ConstData(newLabel("one"), U32(1)), one)
	best, winner, poison, v, place := s.vector(), s.vector(), s.vector(), s.vector(), s.vector()
	repeat(argument("pools"), func() {
		s.eachVector(func(c reg.Register) {
			rival := clone(c)
			VMOVUPS(at(from, c), best)
			VXORPS(poison, poison, poison)
			if given {
				VMOVUPS(at(fromPlaces, c), winner)
			} else {
				VMOVAPS(start, winner)
				VMOVAPS(start, place)
			}
			repeat(argument("size"), func() {
				VMOVUPS(at(from, rival), v)
				if given {
					VMOVUPS(at(fromPlaces, rival), place)
				}
				s.choose(s.compare(v, greater, best), place, winner, winner)
				VMAXPS(best, v, best)
				VFMADD231PS(zero, v, poison)
				if !given {
					VPADDD(one, place, place)
				}
				ADDQ(row, rival)
			})
			VADDPS(poison, best, best)
			VMOVUPS(best, at(values, c))
			VMOVUPS(winner, at(places, c))
		})
		VPADDD(stride, start, start)
		ADDQ(row, values)
		ADDQ(row, places)
		ADDQ(step, from)
		ADDQ(step, fromPlaces)
	})
	s.finish()
}
