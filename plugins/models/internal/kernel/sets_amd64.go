package kernel

import "golang.org/x/sys/cpu"

// assembled lists the assembly that this processor can run, fastest first.
func assembled() []*Set {
	var sets []*Set
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		sets = append(sets, &Set{
			Name: "avx512", lanes: 16,
			strips:  []strip{{64, 6, gemm64AVX512}, {32, 12, gemm32AVX512}, {16, 12, gemm16AVX512}},
			rectify: rectifyAVX512, rectifyBackward: rectifyBackwardAVX512,
			pool: poolAVX512, poolSums: poolSumsAVX512, unpool: unpoolAVX512,
			dropout: dropoutAVX512, analyse: analyseAVX512, synthesise: synthesiseAVX512,
			fourier: fourierAVX512, fourierTransposed: fourierTransposedAVX512, contest: contestAVX512, copy: copyAVX512,
			activate: activateAVX512, activateBackward: activateBackwardAVX512, gather: gatherAVX512, descend: descendAVX512,
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, &Set{
			Name: "avx2", lanes: 8,
			strips:  []strip{{16, 6, gemm16AVX2}, {8, 12, gemm8AVX2}},
			rectify: rectifyAVX2, rectifyBackward: rectifyBackwardAVX2,
			pool: poolAVX2, poolSums: poolSumsAVX2, unpool: unpoolAVX2,
			dropout: dropoutAVX2, analyse: analyseAVX2, synthesise: synthesiseAVX2,
			fourier: fourierAVX2, fourierTransposed: fourierTransposedAVX2, contest: contestAVX2, copy: copyAVX2,
			activate: activateAVX2, activateBackward: activateBackwardAVX2, gather: gatherAVX2, descend: descendAVX2,
		})
	}
	return sets
}
