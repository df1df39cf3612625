package kernel

// assembled lists the assembly that this processor can run. Every arm64 has NEON.
func assembled() []*Set {
	return []*Set{{
		Name: "neon", lanes: 4,
		strips:  []strip{{16, 6, gemm16NEON}, {8, 12, gemm8NEON}, {4, 12, gemm4NEON}},
		rectify: rectifyNEON, rectifyBackward: rectifyBackwardNEON,
		pool: poolNEON, poolSums: poolSumsNEON, unpool: unpoolNEON,
		dropout: dropoutNEON, analyse: analyseNEON, synthesise: synthesiseNEON,
		fourier: fourierNEON, fourierTransposed: fourierTransposedNEON, contest: contestNEON, copy: copyNEON,
		activate: activateNEON, activateBackward: activateBackwardNEON, gather: gatherNEON, descend: descendNEON,
	}}
}
