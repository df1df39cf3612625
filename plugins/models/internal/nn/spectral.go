package nn

import "rf-exp.example/rf-exp.git/plugins/models/internal/kernel"

// spectral convolves by overlap-save. It transforms short tiles of x to planes, mixes the channels by
// one matrix product for each plane, and transforms back. See [kernel.FilterBasis].
type spectral struct {
	geometry
	xTiles, zTiles []kernel.Tile // by the count of outputs, less one
	basis          kernel.Matrix // {planes, taps}

	w, wTransposed buffer // {planes, in, out} and {planes, out, in}
	transposed     buffer // {taps, out, in}
}

// groupTiles is as many tiles as fit in the second-level cache together.
const groupTiles = 24

// tileLength counts the outputs of one tile that do not wrap around.
func (g geometry) tileLength() int { return kernel.Points - g.taps + 1 }

func newSpectral(g geometry) *spectral {
	c := &spectral{geometry: g, basis: kernel.FilterBasis(g.taps)}
	for outputs := 1; outputs <= g.tileLength(); outputs++ {
		c.xTiles = append(c.xTiles, kernel.NewTile(outputs+g.taps-1, g.in, false))
		c.zTiles = append(c.zTiles, kernel.NewTile(outputs, g.out, true))
	}
	return c
}

// newPlanes lays out a matrix {tiles, channels} for each plane.
func newPlanes(b *buffer, tiles, channels int) kernel.Stack {
	step := oddLines(tiles * channels)
	return kernel.Stack{Matrix: kernel.RowMajor(b.sized(kernel.Planes*step), channels), Step: step}
}

// spectrum views one tile's {planes, channels}.
func spectrum(planes kernel.Stack, tile int) kernel.Matrix {
	return kernel.RowMajor(planes.Data[tile*planes.Row:], planes.Step)
}

// eachTile visits the tiles that give so many outputs, with each one's first time step and its outputs.
func (c *spectral) eachTile(outputs int, visit func(tile, start, outputs int)) {
	for tile, start := 0, 0; start < outputs; tile, start = tile+1, start+c.tileLength() {
		visit(tile, start, min(c.tileLength(), outputs-start))
	}
}

// analyse transforms the tiles of x or dz that go with so many outputs.
func (c *spectral) analyse(p *pass, b *buffer, signal []float32, tiles []kernel.Tile, outputs, channels int) kernel.Stack {
	planes := newPlanes(b, ceilDiv(outputs, c.tileLength()), channels)
	c.eachTile(outputs, func(tile, start, outputs int) {
		p.Analyse(spectrum(planes, tile), signal[start*channels:], &tiles[outputs-1], channels)
	})
	return planes
}

func (c *spectral) synthesise(p *pass, signal []float32, planes kernel.Stack, tiles []kernel.Tile, outputs int, add bool) {
	c.eachTile(outputs, func(tile, start, outputs int) {
		p.Synthesise(signal[start*planes.Row:], spectrum(planes, tile), &tiles[outputs-1], planes.Row, add)
	})
}

// filters views an array {planes, in, out} or {planes, out, in}.
func (c *spectral) filters(w []float32, columns int) kernel.Stack {
	return kernel.Stack{Matrix: kernel.RowMajor(w, columns), Step: c.in * c.out}
}

func (c *spectral) cost() int { return c.spectralCost() }

func (c *spectral) prepare(p *pass, w []float32) {
	size := c.in * c.out
	transform := func(to *buffer, w []float32) {
		p.Gemm(kernel.RowMajor(to.sized(kernel.Planes*size), size), c.basis, kernel.RowMajor(w, size),
			kernel.Product{Rows: kernel.Planes, Depth: c.taps, Columns: size})
	}
	transform(&c.w, w)
	if p.training {
		transform(&c.wTransposed, c.transposeTaps(&c.transposed, w))
	}
}

func (c *spectral) stint() int { return groupTiles / 2 * c.tileLength() }

func (c *spectral) forward(p *pass, s *scratch, z, x []float32) {
	for start, length := 0, len(z)/c.out; start < length; start += groupTiles * c.tileLength() {
		outputs := min(groupTiles*c.tileLength(), length-start)
		tiles := ceilDiv(outputs, c.tileLength())
		xs, zs := c.analyse(p, &s.inputPlanes, x[start*c.in:], c.xTiles, outputs, c.in), newPlanes(&s.outputPlanes, tiles, c.out)
		p.Gemms(kernel.Planes, zs, xs, c.filters(c.w.values, c.out),
			kernel.Product{Rows: tiles, Depth: c.in, Columns: c.out, Ahead: &s.ahead})
		c.synthesise(p, z[start*c.out:], zs, c.zTiles, outputs, false)
	}
}

func (c *spectral) backward(p *pass, s *scratch, dx, x, dz []float32, add bool) {
	dw := c.filters(s.dw.sized(len(c.w.values)), c.out)
	clear(dx)
	for start := 0; start < c.length; start += groupTiles * c.tileLength() {
		outputs := min(groupTiles*c.tileLength(), c.length-start)
		tiles, xs := ceilDiv(outputs, c.tileLength()), c.analyse(p, &s.inputPlanes, x[start*c.in:], c.xTiles, outputs, c.in)
		dzs := c.analyse(p, &s.outputPlanes, dz[start*c.out:], c.zTiles, outputs, c.out)
		p.Gemms(kernel.Planes, dw, xs.T(), dzs,
			kernel.Product{Rows: c.in, Depth: tiles, Columns: c.out, Add: add || start > 0, Ahead: &s.ahead})
		if len(dx) > 0 { // The planes of x are spent, and their gradient takes their place.
			p.Gemms(kernel.Planes, xs, dzs, c.filters(c.wTransposed.values, c.in),
				kernel.Product{Rows: tiles, Depth: c.out, Columns: c.in, Ahead: &s.ahead})
			c.synthesise(p, dx[start*c.in:], xs, c.xTiles, outputs, true)
		}
	}
}

func (c *spectral) weightGradient(p *pass, s *scratch, dw []float32) {
	size := c.in * c.out
	p.Gemm(kernel.RowMajor(dw, size), c.basis.T(), kernel.RowMajor(s.dw.values, size),
		kernel.Product{Rows: c.taps, Depth: kernel.Planes, Columns: size})
}
