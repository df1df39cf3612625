package kernel

// Term picks the run of an array that starts at Offset, times Factor.
type Term struct {
	Offset uint32
	Factor float32
}

// Gather adds up scaled runs of x, which is a sparse row times a matrix whose rows overlap.
//
//	for term, j: sums[j] += term.Factor * x[term.Offset+j]
func (s *Set) Gather(sums, x []float32, terms []Term) {
	width := s.vectorised(len(sums))
	if width > 0 && len(terms) > 0 {
		if !s.gather(&sums[0], first(x, width), &terms[0].Offset, len(terms), len(x)-width, width) {
			panic("kernel: a term's run is out of range")
		}
	}
	for i := 0; i < len(terms) && width < len(sums); i++ {
		addScaled(sums[width:], x[int(terms[i].Offset)+width:], terms[i].Factor)
	}
}
