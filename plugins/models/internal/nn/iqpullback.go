package nn

import "rf-exp.example/rf-exp.git/plugins/models/internal/kernel"

// pullBack follows convolve, and sets the gradients of its x and w. fill adds one slice of one window's
// gradient to dz {rows, sliceWidth}. The gradients' planes take the place of x's and w's.
func (c *iqSpectra) pullBack(p *pass, dx, dw []float32, fill func(dz []float32, window, slice int)) {
	c.version = 0
	dzs := c.transformOutputGradient(p, fill)
	p.each(c.planeCount(), 1, func(s *scratch, plane, _ int) { c.pullBackPlane(p, s, dzs.At(plane), plane) })

	c.eachFilterBlock(p, func(s *scratch, planes kernel.Matrix, at, count, filters int) {
		width := count * sliceFilters
		taps := s.signal.sized(c.taps * width)
		p.Gemm(kernel.RowMajor(taps, width), c.basis.T(), planes, kernel.Product{Rows: c.taps, Depth: c.planeCount(), Columns: width})
		for k := range c.taps {
			p.Copy(kernel.RowMajor(dw[k*2*c.in*c.out+at:], c.out), kernel.RowMajor(taps[k*width:], sliceFilters), count, filters)
		}
	})

	clear(dx)
	c.eachBlock(p, dx, func(s *scratch, planes kernel.Matrix, width int, b signalBlock) {
		signal := s.signal.sized(c.input.rows * width)
		c.input.synthesise(p, s, signal, planes, width)
		b.eachPart(kernel.RowMajor(signal, width), func(dx, signal kernel.Matrix, rows, columns int) {
			p.addRows(dx, signal, rows, columns)
		})
	})
}

// transformOutputGradient returns, for each plane, dz as {windows*tiles, 2, slices*sliceFilters}.
func (c *iqSpectra) transformOutputGradient(p *pass, fill func(dz []float32, window, slice int)) kernel.Stack {
	out := c.slices() * sliceFilters
	step := oddLines(p.rows * len(c.tiles) * 2 * out)
	planes := c.dz.sized(c.planeCount() * step)
	p.eachWindow(func(s *scratch, window int) {
		size := c.rows() * sliceWidth
		dz := s.window.zeroed(c.slices() * size)
		for slice := range c.slices() {
			fill(part(dz, slice, size), window, slice)
		}
		for tile, runs := range c.runs {
			signal := s.signal.zeroed(c.output.rows * 2 * out)
			for slice := range c.slices() {
				for _, r := range runs {
					p.Copy(kernel.RowMajor(signal[r.at*2*out+slice*sliceFilters:], out),
						kernel.RowMajor(dz[slice*size+r.rows.from*sliceWidth:], sliceFilters), 2*r.rows.count(), sliceFilters)
				}
			}
			c.output.analyse(p, s, kernel.RowMajor(planes[(window*len(c.tiles)+tile)*2*out:], step), signal, 2*out)
		}
	})
	return kernel.Stack{Matrix: kernel.RowMajor(planes, 2*out), Step: step}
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
		p.Gemm(dw, x.T(), dI, kernel.Product{Rows: 2 * c.in, Depth: tiles, Columns: out, Add: n > 0})
		p.Gemm(dw, xQ.T(), dQ, kernel.Product{Rows: c.in, Depth: tiles, Columns: out, Add: true})
		p.Gemm(x, dI, transposed, kernel.Product{Rows: tiles, Depth: c.out, Columns: 2 * c.in})
		p.Gemm(xQ, dQ, transposed, kernel.Product{Rows: tiles, Depth: c.out, Columns: c.in, Add: true})
	}
	for slice := range c.slices() {
		p.Copy(c.filterPlanes(slice).At(plane), dw.From(0, slice*sliceFilters), 2*c.in, sliceFilters)
	}
}
