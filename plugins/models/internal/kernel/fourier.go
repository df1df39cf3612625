package kernel

// Fourier is the real Fourier transform of Points rows, in each of width columns. Its rows are those of
// [Set.Analyse] less the sums re+im: bin 0, bin Points/2, then re and im of each bin between. Both
// matrices must be [RowMajor].
//
//	for j, c: bins[j][c] = the sum over n of fourierBasis[n][j] * signal[n][c]
func (s *Set) Fourier(bins, signal Matrix, width int) {
	s.square(s.fourier, bins, fourierBasis.T(), signal, width)
}

// FourierTransposed is the transpose of Fourier. It sets the signal.
func (s *Set) FourierTransposed(signal, bins Matrix, width int) {
	s.square(s.fourierTransposed, signal, fourierBasis, bins, width)
}

// fourierBasis is {Points, bins' rows}.
var fourierBasis = func() Matrix {
	var rows []float32
	for _, planes := range &basis {
		for j, v := range planes {
			if j < 2 || j%3 != 1 {
				rows = append(rows, v)
			}
		}
	}
	return RowMajor(rows, Points)
}()

// squarer is the assembly of a product with a fixed matrix of Points x Points.
type squarer func(to, from *float32, toRow, fromRow, width int)

func (s *Set) square(run squarer, to, matrix, from Matrix, columns int) {
	width := s.vectorised(columns)
	if width > 0 {
		run(first(to.Data, (Points-1)*to.Row+width), first(from.Data, (Points-1)*from.Row+width), to.Row, from.Row, width)
	}
	if width < columns {
		plainGemm(to.From(0, width), matrix, from.From(0, width), Product{Rows: Points, Depth: Points, Columns: columns - width})
	}
}
