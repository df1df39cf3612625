// Command gen writes package kernel's assembly, once for each instruction set.
// It is a module of its own so that users of rf-exp never download avo.
package main

import (
	"flag"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
)

func main() {
	arch := flag.String("arch", "amd64", "amd64 or arm64")
	flag.Parse()
	sets := []*isa{{name: "AVX512", lanes: 16, registers: 32}, {name: "AVX2", lanes: 8, registers: 16}}
	if *arch == "arm64" {
		sets = []*isa{{name: "NEON", lanes: 4, registers: 32, scratch: 2}}
		pass.Compile = pass.Concat(pass.Compile, pass.FunctionPass(lowerToNEON))
	}
	for _, s := range sets {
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
