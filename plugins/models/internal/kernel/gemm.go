package kernel

// Matrix is a view whose element [i][j] is Data[i*Row+j*Column]. Rows may overlap.
type Matrix struct {
	Data        []float32
	Row, Column int
}

// RowMajor views data as rows that start stride values apart.
func RowMajor(data []float32, stride int) Matrix { return Matrix{data, stride, 1} }

// T returns the transposed view.
func (m Matrix) T() Matrix { return Matrix{m.Data, m.Column, m.Row} }

// From returns the view whose first element is m[i][j].
func (m Matrix) From(i, j int) Matrix { return Matrix{m.Data[i*m.Row+j*m.Column:], m.Row, m.Column} }

// Product is the size of a matrix product: Rows x Depth times Depth x Columns, each at least 1.
type Product struct {
	Rows, Depth, Columns int
	// Add keeps what the result held before.
	Add bool
	// Ahead, if set, is fetched into the cache meanwhile.
	Ahead *Prefetch
}

// strip computes width columns of a product, height rows at a time.
// The narrowest one leaves out lanes whose mask is 0.
type strip struct {
	width, height int
	run           func(c, a, b *float32, rows, depth, cRow, aRow, aColumn, bRow int, add bool, mask *int32,
		ahead *float32, aheadStep, count, cStep, aStep, bStep int)
}

// laneMasks[maxLanes-n:] is the mask of the first n lanes.
var laneMasks = [2 * maxLanes]int32{-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}

const maxLanes = 16

// Gemm multiplies matrices. b and c must be [RowMajor].
//
//	for i, j:
//		if !p.Add { c[i][j] = 0 }
//		for k: c[i][j] += a[i][k] * b[k][j]
func (s *Set) Gemm(c, a, b Matrix, p Product) { s.Gemms(1, Stack{c, 0}, Stack{a, 0}, Stack{b, 0}, p) }

// Stack is a series of matrices, each of which starts Step values after the one before.
type Stack struct {
	Matrix
	Step int
}

// T returns the stack of transposed views.
func (s Stack) T() Stack { return Stack{s.Matrix.T(), s.Step} }

// Columns returns the stack of views that start at column j.
func (s Stack) Columns(j int) Stack { return Stack{s.From(0, j), s.Step} }

// Skip returns the stack without its first n matrices.
func (s Stack) Skip(n int) Stack { return Stack{s.At(n), s.Step} }

// At returns the n-th matrix.
func (s Stack) At(n int) Matrix { return Matrix{s.Data[n*s.Step:], s.Row, s.Column} }

// Gemms is Gemm on each of the first count matrices of the stacks.
func (s *Set) Gemms(count int, c, a, b Stack, p Product) {
	if s.lanes == 0 {
		for n := range count {
			plainGemm(c.At(n), a.At(n), b.At(n), p)
		}
		return
	}
	if count > 1 && p.Columns > s.strips[0].width && p.Rows*p.Depth > smallMatrix {
		for n := range count { // Finish each matrix while it is in cache.
			s.Gemm(c.At(n), a.At(n), b.At(n), p)
		}
		return
	}
	last := count - 1
	left, j := first(a.Data, last*a.Step+(p.Rows-1)*a.Row+(p.Depth-1)*a.Column+1), 0
	for _, strip := range s.strips {
		for ; p.Columns-j >= strip.width || strip.width == s.lanes && j < p.Columns; j += strip.width {
			width := min(strip.width, p.Columns-j)
			result := first(c.Data[j:], last*c.Step+(p.Rows-1)*c.Row+width)
			right := first(b.Data[j:], last*b.Step+(p.Depth-1)*b.Row+width)
			ahead, step := p.Ahead.take(count * ((p.Rows + strip.height - 1) / strip.height) * p.Depth)
			strip.run(result, left, right, p.Rows, p.Depth, c.Row, a.Row, a.Column, b.Row, p.Add,
				&laneMasks[max(0, maxLanes-width)], ahead, step, count, c.Step, a.Step, b.Step)
		}
	}
}

// smallMatrix is the size of a below which a call costs more than reading a again for each strip.
const smallMatrix = 512

func plainGemm(c, a, b Matrix, p Product) {
	for i := range p.Rows {
		sums := c.Data[i*c.Row:][:p.Columns]
		if !p.Add {
			clear(sums)
		}
		for k := range p.Depth {
			addScaled(sums, b.Data[k*b.Row:], a.Data[i*a.Row+k*a.Column])
		}
	}
}

func addScaled(sums, values []float32, factor float32) {
	for j, v := range values[:len(sums)] {
		sums[j] += factor * v
	}
}

// Transpose copies from, of rows x columns, so that to[j][i] = from[i][j]. Both must be [RowMajor].
func Transpose(to, from Matrix, rows, columns int) {
	for j := range columns {
		row := to.Data[j*to.Row:][:rows]
		for i := range row {
			row[i] = from.Data[i*from.Row+j]
		}
	}
}
