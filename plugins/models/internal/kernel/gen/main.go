// Command gen writes package kernel's assembly, once for each instruction set.
// It is a module of its own so that users of rf-exp never download avo.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	for _, s := range []*isa{
		{name: "AVX512", lanes: 16, registers: 32},
		{name: "AVX2", lanes: 8, registers: 16},
	} {
		s.gemms()
		s.copy()
		s.rectify()
		s.rectifyBackward()
		s.pool()
		s.poolSums()
		s.unpool()
		s.dropout()
		s.analyse()
		s.synthesise()
		s.fourier("fourier", analysis(false))
		s.fourier("fourierTransposed", analysis(false).transposed())
		s.contest()
		s.activate()
		s.activateBackward()
		s.gather()
		s.descend()
	}
	build.Generate()
}
