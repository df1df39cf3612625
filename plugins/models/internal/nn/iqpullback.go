package nn

import "rf-exp.example/rf-exp.git/plugins/models/internal/kernel"

// filler adds one slice of one window's gradient to dz {rows, sliceWidth}.
type filler func(s *scratch, dz []float32, window, slice int)

// pullBack follows convolve, and sets the gradients of its x and w. Their planes take the place of x's and w's.
func (c *iqSpectra) pullBack(p *pass, dx, dw []float32, fill filler) {
	width := c.slices() * sliceWidth
	dzs := kernel.Stack{Step: oddLines(p.rows * len(c.tiles) * width)}
	dzs.Matrix = kernel.RowMajor(c.dz.sized(c.planeCount()*dzs.Step), width)
	p.eachWindow(func(s *scratch, window int) {
		c.analyseGradient(p, s, dzs, window*len(c.tiles), window, span{0, c.slices()}, fill)
	})
	p.each(c.planeCount(), 1, func(s *scratch, plane, _ int) { c.pullBackPlane(p, s, dzs.At(plane), plane) })
	c.synthesiseFilters(p, dw)

	clear(dx)
	c.eachBlock(p, dx, func(s *scratch, planes kernel.Matrix, width int, b signalBlock) {
		signal := s.signal.sized(c.xTransform.rows * width)
		c.xTransform.synthesise(p, s, signal, planes, width)
		b.eachPart(kernel.RowMajor(signal, width), func(dx, signal kernel.Matrix, rows, columns int) {
			p.addRows(dx, signal, rows, columns)
		})
	})
}

// pullBackFilters is pullBack without dx. The slices are then independent, so dz's planes can stay in cache.
func (c *iqSpectra) pullBackFilters(p *pass, dw []float32, fill filler) {
	const chunkGroups = 4 // groups that share a sum; it fixes the order of the gradient's sums
	count := c.groupCount(p)
	chunks := ceilDiv(count, chunkGroups)
	sums := c.dw.sized(chunks * len(c.w.values))
	p.each(chunks*c.slices(), 1, func(s *scratch, n, _ int) {
		first, slice, dws := n/c.slices()*chunkGroups, n%c.slices(), c.filterPlanes(0)
		dws.Data = part(sums, n, len(dws.Data))
		for group := first; group < min(first+chunkGroups, count); group++ {
			windows, xs := c.group(p, group)
			tiles := windows.count() * len(c.tiles)
			dzs := c.tilePlanes(s, tiles)
			for i := range windows.count() {
				c.analyseGradient(p, s, dzs, i*len(c.tiles), windows.from+i, span{slice, slice + 1}, fill)
			}
			p.Gemms(c.planeCount(), dws, xs.T(), dzs,
				kernel.Product{Rows: 2 * c.in, Depth: tiles, Columns: sliceFilters, Add: group > first})
			p.Gemms(c.planeCount(), dws, xs.Columns(c.in).T(), dzs.Columns(sliceFilters),
				kernel.Product{Rows: c.in, Depth: tiles, Columns: sliceFilters, Add: true})
		}
	})
	p.sumRows(c.w.values, sums)
	c.synthesiseFilters(p, dw)
}

// analyseGradient transforms some slices of one window's dz. Each tile becomes a row {2, those filters}
// of every plane, from row first on.
func (c *iqSpectra) analyseGradient(p *pass, s *scratch, planes kernel.Stack, first, window int, slices span, fill filler) {
	size, filters := c.rows()*sliceWidth, slices.count()*sliceFilters
	dz := s.window.zeroed(slices.count() * size)
	for i := range slices.count() {
		fill(s, part(dz, i, size), window, slices.from+i)
	}
	for tile, runs := range c.runs {
		signal := s.signal.zeroed(c.zTransform.rows * 2 * filters)
		for i := range slices.count() {
			for _, r := range runs {
				p.Copy(kernel.RowMajor(signal[r.at*2*filters+i*sliceFilters:], filters),
					kernel.RowMajor(dz[i*size+r.rows.from*sliceWidth:], sliceFilters), 2*r.rows.count(), sliceFilters)
			}
		}
		c.zTransform.analyse(p, s, spectrum(planes, first+tile), signal, 2*filters)
	}
}

// synthesiseFilters sets dw from its planes, which have taken the place of w's.
func (c *iqSpectra) synthesiseFilters(p *pass, dw []float32) {
	c.version = 0
	c.eachFilterBlock(p, func(s *scratch, planes kernel.Matrix, at, count, filters int) {
		width := count * sliceFilters
		taps := s.signal.sized(c.wTransform.rows * width)
		c.wTransform.synthesise(p, s, taps, planes, width)
		for k := range c.taps {
			p.Copy(kernel.RowMajor(dw[k*2*c.in*c.out+at:], c.out), kernel.RowMajor(taps[k*width:], sliceFilters), count, filters)
		}
	})
}

// pullBackPlane replaces one plane of x and of w by its gradient.
func (c *iqSpectra) pullBackPlane(p *pass, s *scratch, dz kernel.Matrix, plane int) {
	out := c.slices() * sliceFilters
	transposed, dw := kernel.RowMajor(s.signal.sized(out*2*c.in), 2*c.in), kernel.RowMajor(s.dw.sized(2*c.in*out), out)
	for slice := range c.slices() {
		kernel.Transpose(transposed.From(slice*sliceFilters, 0), c.filterPlanes(slice).At(plane), 2*c.in, sliceFilters)
	}
	for n := range c.groupCount(p) {
		windows, xs := c.group(p, n)
		tiles, x, dI := windows.count()*len(c.tiles), xs.At(plane), dz.From(windows.from*len(c.tiles), 0)
		xQ, dQ := x.From(0, c.in), dI.From(0, out)
		s.ahead.Want(part(x.Data, c.planeCount(), xs.Step), part(dI.Data, 1, tiles*dI.Row)) // The next group's.
		p.Gemm(dw, x.T(), dI, kernel.Product{Rows: 2 * c.in, Depth: tiles, Columns: out, Add: n > 0, Ahead: &s.ahead})
		p.Gemm(dw, xQ.T(), dQ, kernel.Product{Rows: c.in, Depth: tiles, Columns: out, Add: true, Ahead: &s.ahead})
		p.Gemm(x, dI, transposed, kernel.Product{Rows: tiles, Depth: c.out, Columns: 2 * c.in, Ahead: &s.ahead})
		p.Gemm(xQ, dQ, transposed, kernel.Product{Rows: tiles, Depth: c.out, Columns: c.in, Add: true})
	}
	for slice := range c.slices() {
		p.Copy(c.filterPlanes(slice).At(plane), dw.From(0, slice*sliceFilters), 2*c.in, sliceFilters)
	}
}
