package kernel

// Copy copies a matrix, however narrow, at vector speed. Both must be [RowMajor].
//
//	for i, j: to[i][j] = from[i][j]
func (s *Set) Copy(to, from Matrix, rows, columns int) {
	if s.lanes == 0 {
		for i := range rows {
			copy(to.Data[i*to.Row:][:columns], from.Data[i*from.Row:][:columns])
		}
		return
	}
	width := s.vectorised(columns)
	s.copy(first(to.Data, (rows-1)*to.Row+columns), first(from.Data, (rows-1)*from.Row+columns),
		&laneMasks[maxLanes-(columns-width)], rows, to.Row, from.Row, width)
}
