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

// planes is an array {planes, tiles, channels}.
type planes struct {
	kernel.Matrix // a row for each plane
	channels      int
}

func newPlanes(b *buffer, tiles, channels int) planes {
	stride := (ceilDiv(tiles*channels, 16) | 1) * 16 // An odd count of cache lines spreads them over the cache's sets.
	return planes{kernel.RowMajor(b.sized(kernel.Planes*stride), stride), channels}
}

// plane is the matrix {tiles, channels} of plane j.
func (a planes) plane(j int) kernel.Matrix { return kernel.RowMajor(a.Data[j*a.Row:], a.channels) }

func analyse(p *pass, b *buffer, signal []float32, tiles []kernel.Tile, channels int) planes {
	a := newPlanes(b, len(tiles), channels)
	for i := range tiles {
		p.Analyse(a.From(0, i*channels), signal, &tiles[i], channels)
	}
	return a
}

func (a planes) synthesise(p *pass, signal []float32, tiles []kernel.Tile) {
	for i := range tiles {
		p.Synthesise(signal, a.From(0, i*a.channels), &tiles[i], a.channels)
	}
}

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
		for j := range kernel.Planes {
			p.Gemm(zs.plane(j), xs.plane(j), kernel.RowMajor(part(c.w.values, j, c.in*c.out), c.out),
				kernel.Product{Rows: len(group.x), Depth: c.in, Columns: c.out, Ahead: &s.ahead})
		}
		zs.synthesise(p, z, group.z)
	}
}

func (c *spectral) backward(p *pass, s *scratch, dx, x, dz []float32, add bool) {
	size := c.in * c.out
	dw := s.dw.sized(kernel.Planes * size)
	clear(dx)
	for i, group := range c.groups {
		xs := analyse(p, &s.inputPlanes, x, group.x, c.in)
		dzs := analyse(p, &s.outputPlanes, dz, group.z, c.out)
		for j := range kernel.Planes {
			p.Gemm(kernel.RowMajor(part(dw, j, size), c.out), xs.plane(j).T(), dzs.plane(j),
				kernel.Product{Rows: c.in, Depth: len(group.x), Columns: c.out, Add: add || i > 0, Ahead: &s.ahead})
			if len(dx) > 0 { // This plane of x is spent, and its gradient takes its place.
				p.Gemm(xs.plane(j), dzs.plane(j), kernel.RowMajor(part(c.wTransposed.values, j, size), c.in),
					kernel.Product{Rows: len(group.x), Depth: c.out, Columns: c.in, Ahead: &s.ahead})
			}
		}
		if len(dx) > 0 {
			xs.synthesise(p, dx, group.x)
		}
	}
}

func (c *spectral) weightGradient(p *pass, s *scratch, dw []float32) {
	size := c.in * c.out
	p.Gemm(kernel.RowMajor(dw, size), c.basis.T(), kernel.RowMajor(s.dw.values, size),
		kernel.Product{Rows: c.taps, Depth: kernel.Planes, Columns: size})
}
