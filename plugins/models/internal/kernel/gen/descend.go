package main

//nolint:revive // With dot imports the code reads as assembly.
import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

func (s *isa) descend() {
	s.function("descend",
		"w, grad, mean, square *float32, meanDecay, squareDecay, rate, unbias, epsilon, least float32, width int")
	w, grad, means, squares := argument("w"), argument("grad"), argument("mean"), argument("square")
	meanDecay, squareDecay, least := s.broadcast("meanDecay"), s.broadcast("squareDecay"), s.broadcast("least")
	rate, unbias, epsilon := s.broadcast("rate"), s.broadcast("unbias"), s.broadcast("epsilon")
	zero, meanShare, squareShare := s.zero(), s.constant(1), s.constant(1)
	VSUBPS(meanDecay, meanShare, meanShare)
	VSUBPS(squareDecay, squareShare, squareShare)
	mean, square, v := s.vector(), s.vector(), s.vector()
	s.eachVector(func(i reg.Register) {
		follow := func(running, decay, home reg.Register) {
			VFMADD231PS(at(home, i), decay, running)
			VSUBPS(running, zero, v)
			VMAXPS(running, v, v)
			s.choose(s.compare(least, greater, v), zero, running, running)
			VMOVUPS(running, at(home, i))
		}
		VMOVUPS(at(grad, i), v)
		VMULPS(v, meanShare, mean)
		VMULPS(v, squareShare, square)
		VMULPS(v, square, square)
		follow(mean, meanDecay, means)
		follow(square, squareDecay, squares)
		VSQRTPS(square, square)
		VFMADD213PS(epsilon, unbias, square)
		VDIVPS(square, mean, mean)
		VMOVUPS(at(w, i), v)
		VFNMADD231PS(rate, mean, v)
		VMOVUPS(v, at(w, i))
	})
	s.finish()
}
