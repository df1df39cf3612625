package nn

import (
	"slices"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
)

// spectral convolves by overlap-save. It transforms short tiles of x to planes, mixes the channels by
// one matrix product for each plane, and transforms back. See [kernel.FilterBasis].
type spectral struct {
	geometry
	groups []tileGroup
	basis  kernel.Matrix // {planes, taps}

	w, wTransposed buffer // {planes, in, out} and {planes, out, in}
	transposed     buffer // {taps, out, in}
}

// tileGroup is as many tiles as fit in the second-level cache together, by their places in x and z.
type tileGroup struct{ x, z []kernel.Tile }

const groupTiles = 24

// tileLength counts the outputs of one tile that do not wrap around.
func (g geometry) tileLength() int { return kernel.Points - g.taps + 1 }

func newSpectral(g geometry) *spectral {
	var starts []int
	for start := 0; start < g.length; start += g.tileLength() {
		starts = append(starts, start)
	}
	c := &spectral{geometry: g, basis: kernel.FilterBasis(g.taps)}
	for starts := range slices.Chunk(starts, groupTiles) {
		var group tileGroup
		for _, start := range starts {
			outputs := min(g.tileLength(), g.length-start)
			z := tileAt(start, outputs, g.out)
			slices.Reverse(z[:])
			group.x, group.z = append(group.x, tileAt(start, outputs+g.taps-1, g.in)), append(group.z, z)
		}
		c.groups = append(c.groups, group)
	}
	return c
}

// tileAt returns the tile of count time steps from start.
func tileAt(start, count, channels int) (tile kernel.Tile) {
	for n := range tile {
		tile[n] = -1
		if n < count {
			tile[n] = (start + n) * channels
		}
	}
	return tile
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

func analyse(p *pass, b *buffer, signal []float32, tiles []kernel.Tile, channels int) kernel.Stack {
	planes := newPlanes(b, len(tiles), channels)
	for i := range tiles {
		p.Analyse(spectrum(planes, i), signal, &tiles[i], channels)
	}
	return planes
}

func synthesise(p *pass, signal []float32, planes kernel.Stack, tiles []kernel.Tile) {
	for i := range tiles {
		p.Synthesise(signal, spectrum(planes, i), &tiles[i], planes.Row)
	}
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

func (c *spectral) forward(p *pass, s *scratch, z, x []float32) {
	clear(z)
	for _, group := range c.groups {
		xs := analyse(p, &s.inputPlanes, x, group.x, c.in)
		zs := newPlanes(&s.outputPlanes, len(group.z), c.out)
		p.Gemms(kernel.Planes, zs, xs, c.filters(c.w.values, c.out),
			kernel.Product{Rows: len(group.x), Depth: c.in, Columns: c.out, Ahead: &s.ahead})
		synthesise(p, z, zs, group.z)
	}
}

func (c *spectral) backward(p *pass, s *scratch, dx, x, dz []float32, add bool) {
	dw := c.filters(s.dw.sized(len(c.w.values)), c.out)
	clear(dx)
	for i, group := range c.groups {
		xs := analyse(p, &s.inputPlanes, x, group.x, c.in)
		dzs := analyse(p, &s.outputPlanes, dz, group.z, c.out)
		p.Gemms(kernel.Planes, dw, xs.T(), dzs,
			kernel.Product{Rows: c.in, Depth: len(group.x), Columns: c.out, Add: add || i > 0, Ahead: &s.ahead})
		if len(dx) > 0 { // The planes of x are spent, and their gradient takes their place.
			p.Gemms(kernel.Planes, xs, dzs, c.filters(c.wTransposed.values, c.in),
				kernel.Product{Rows: len(group.x), Depth: c.out, Columns: c.in, Ahead: &s.ahead})
			synthesise(p, dx, xs, group.x)
		}
	}
}

func (c *spectral) weightGradient(p *pass, s *scratch, dw []float32) {
	size := c.in * c.out
	p.Gemm(kernel.RowMajor(dw, size), c.basis.T(), kernel.RowMajor(s.dw.values, size),
		kernel.Product{Rows: c.taps, Depth: kernel.Planes, Columns: size})
}
