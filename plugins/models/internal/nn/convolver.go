package nn

import "rf-exp.example/rf-exp.git/plugins/models/internal/kernel"

// geometry is the size of one window's convolution, with x[length+taps-1][in] and w[taps][in][out]:
//
//	z[t][o] = the sum over k, i of x[t+k][i] * w[k][i][o]
type geometry struct{ taps, in, out, length int }

func (g geometry) xSize() int { return (g.length + g.taps - 1) * g.in }
func (g geometry) zSize() int { return g.length * g.out }

// transposeTaps returns w[taps][out][in], the order that the input's gradient needs.
func (g geometry) transposeTaps(to *buffer, w []float32) []float32 {
	transposed, size := to.sized(len(w)), g.in*g.out
	for k := range g.taps {
		kernel.Transpose(kernel.RowMajor(part(transposed, k, size), g.in), kernel.RowMajor(part(w, k, size), g.out),
			g.in, g.out)
	}
	return transposed
}

// convolver is one algorithm for a convolution. Only prepare may not run on several cores at once.
type convolver interface {
	// cost counts the multiply-adds of forward.
	cost() int
	// prepare takes the weights for one pass.
	prepare(p *pass, w []float32)
	// stint is a good count of outputs for forward to give at a time, if they are to stay in cache.
	stint() int
	// forward gives as many outputs as z has room for.
	forward(p *pass, s *scratch, z, x []float32)
	// backward sets dx, unless that is empty. It keeps the weights' gradient in s, and if add is set
	// it adds to what is there.
	backward(p *pass, s *scratch, dx, x, dz []float32, add bool)
	// weightGradient sets dw to what backward has kept in s.
	weightGradient(p *pass, s *scratch, dw []float32)
}

// newConvolver picks the algorithm by counting multiply-adds. A timing would make results unrepeatable.
func newConvolver(g geometry) convolver {
	plain := &direct{geometry: g}
	if g.taps < kernel.Points && g.spectralCost() < plain.cost()*3/4 {
		return newSpectral(g)
	}
	return plain
}

func (g geometry) spectralCost() int {
	return ceilDiv(g.length, g.tileLength()) * (kernel.Planes*g.in*g.out + transformCost(g.in) + transformCost(g.out))
}

// transformCost is the time to transform one tile, in vector lanes' multiply-adds. Channels that do
// not fill a vector take the plain loop.
func transformCost(channels int) int {
	const perChannel, perPlainChannel = 600, 50_000
	return channels*perChannel + channels%line*perPlainChannel
}

// direct convolves by one matrix product. Channels come last, so the taps*in values that meet the
// filters at each step lie side by side in x, and x itself is the matrix, with rows that overlap.
type direct struct {
	geometry
	w          []float32
	transposed buffer
}

func (d *direct) cost() int { return d.length * d.taps * d.in * d.out }

func (*direct) stint() int { return 96 }

func (d *direct) prepare(p *pass, w []float32) {
	d.w = w
	if p.training {
		d.transposeTaps(&d.transposed, w)
	}
}

func (d *direct) forward(p *pass, s *scratch, z, x []float32) {
	p.Gemm(kernel.RowMajor(z, d.out), kernel.RowMajor(x, d.in), kernel.RowMajor(d.w, d.out),
		kernel.Product{Rows: len(z) / d.out, Depth: d.taps * d.in, Columns: d.out, Ahead: &s.ahead})
}

func (d *direct) backward(p *pass, s *scratch, dx, x, dz []float32, add bool) {
	const steps = 96 // Few enough for their part of dz to stay in the first-level cache.
	dw := kernel.RowMajor(s.dw.sized(len(d.w)), d.out)
	for t := 0; t < d.length; t += steps {
		p.Gemm(dw, kernel.RowMajor(x[t*d.in:], d.in).T(), kernel.RowMajor(dz[t*d.out:], d.out),
			kernel.Product{Rows: d.taps * d.in, Depth: min(steps, d.length-t), Columns: d.out, Add: add || t > 0, Ahead: &s.ahead})
	}
	clear(dx)
	for k := 0; k < d.taps && len(dx) > 0; k++ {
		p.Gemm(kernel.RowMajor(dx[k*d.in:], d.in), kernel.RowMajor(dz, d.out),
			kernel.RowMajor(part(d.transposed.values, k, d.in*d.out), d.in),
			kernel.Product{Rows: d.length, Depth: d.out, Columns: d.in, Add: true, Ahead: &s.ahead})
	}
}

func (d *direct) weightGradient(_ *pass, s *scratch, dw []float32) { copy(dw, s.dw.values) }
