package nn

import "rf-exp.example/rf-exp.git/plugins/models/internal/kernel"

// iqSpectra is an [IQConv]'s convolution by overlap-save. A group of windows is transformed side by side,
// so that the channels mix in one matrix product for each plane, whose rows are the group's tiles.
type iqSpectra struct {
	iqGeometry
	iqPlan

	// These are made on first use.
	input, output transform
	basis         kernel.Matrix // {planes, taps}
	runs          [][]run       // for each tile

	x       buffer // {groups, planes, groupWidth}; each plane is {windows, tiles, 2, in} and padding
	w       buffer // {slices, planes, 2, in, sliceFilters}
	dz      buffer // {windows, tiles, slices, planes, sliceWidth}, see tilePlanes
	version uint64 // of the weights in w, or 0
}

// run is rows of z that lie side by side in a tile's signal too, from its row at.
type run struct {
	rows span
	at   int
}

func (c *iqSpectra) makeTransforms() {
	var inputs, outputs []int
	for _, t := range c.tiles {
		var runs []run
		for row := t.rows.from; row < t.rows.to; row++ {
			at := (c.step(row) - c.before - t.x.from + c.points) % c.points
			if !c.factored {
				outputs, at = append(outputs, at), row
			}
			if last := len(runs) - 1; last >= 0 && runs[last].at+runs[last].rows.count() == at {
				runs[last].rows.to++
			} else {
				runs = append(runs, run{span{row, row + 1}, at})
			}
		}
		c.runs = append(c.runs, runs)
	}
	for point := range c.tiles[0].x.count() {
		inputs = append(inputs, point)
	}
	c.input, c.output, c.basis = c.newTransform(inputSign, inputs), c.newTransform(outputSign, outputs), c.filterBasis(c.taps)
}

// group returns the windows of a group, and their planes of x as matrices {windows*tiles, 2*in}.
func (c *iqSpectra) group(p *pass, n int) (windows span, x kernel.Stack) {
	size := c.groupWindows(c.iqPlan)
	return span{n * size, min((n+1)*size, p.rows)},
		kernel.Stack{Matrix: kernel.RowMajor(c.x.values[n*c.planeCount()*c.groupWidth():], 2*c.in), Step: c.groupWidth()}
}

func (c *iqSpectra) groupCount(p *pass) int { return ceilDiv(p.rows, c.groupWindows(c.iqPlan)) }

func (c *iqSpectra) groupWidth() int {
	return oddLines(c.groupWindows(c.iqPlan) * len(c.tiles) * 2 * c.in)
}

// filterPlanes returns a slice's matrices {2*in, sliceFilters}.
func (c *iqSpectra) filterPlanes(slice int) kernel.Stack {
	size := 2 * c.in * sliceFilters
	return kernel.Stack{Matrix: kernel.RowMajor(part(c.w.values, slice, c.planeCount()*size), sliceFilters), Step: size}
}

// tileSize is the room for one slice of one tile's planes, {planes, sliceWidth}.
func (c *iqSpectra) tileSize() int { return oddLines(c.planeCount() * sliceWidth) }

// columnBlock is how many columns of a group's signal are transformed at a time, to stay in cache.
const columnBlock = 128

// eachBlock cuts the groups' planes of x into blocks of columns, and calls work for each, on all cores.
// It can then visit the parts of x that the block's signal {input.rows, width} holds.
func (c *iqSpectra) eachBlock(p *pass, x []float32, work func(s *scratch, planes kernel.Matrix, width int, b signalBlock)) {
	p.each(c.groupCount(p), 1, func(s *scratch, n, _ int) {
		windows, planes := c.group(p, n)
		columns := windows.count() * len(c.tiles) * 2 * c.in
		for from := 0; from < columns; from += columnBlock {
			to := min(from+columnBlock, columns)
			work(s, kernel.RowMajor(planes.Data[from:], planes.Step), roundUp(to-from, line),
				signalBlock{c, x[windows.from*c.xSize():], span{from, to}})
		}
	})
}

// signalBlock is some columns of a group's signal.
type signalBlock struct {
	*iqSpectra
	group   []float32 // x from the group's first window
	columns span
}

// eachPart visits each tile's share of the block, as it lies in x and in the block's signal.
func (b signalBlock) eachPart(signal kernel.Matrix, visit func(x, signal kernel.Matrix, rows, columns int)) {
	size := 2 * b.in
	for i := b.columns.from / size; i*size < b.columns.to; i++ {
		t, from, to := b.tiles[i%len(b.tiles)], max(i*size, b.columns.from), min((i+1)*size, b.columns.to)
		x := kernel.RowMajor(b.group[i/len(b.tiles)*b.xSize():], size)
		visit(x.From(t.x.from, from-i*size), signal.From(0, from-b.columns.from), t.x.count(), to-from)
	}
}

// eachFilterBlock cuts the filters into blocks, and calls work for each, on all cores. The block is count
// rows {in or 2*in, out} of each tap from w's offset at, and has count*sliceFilters columns in the planes.
func (c *iqSpectra) eachFilterBlock(p *pass, work func(s *scratch, planes kernel.Matrix, at, count, filters int)) {
	const size = 8
	blocks := ceilDiv(2*c.in, size)
	p.each(blocks*c.slices(), 1, func(s *scratch, n, _ int) {
		slice, from := n%c.slices(), n/c.slices()*size
		planes, filters := c.filterPlanes(slice), c.filters(slice)
		work(s, kernel.RowMajor(planes.From(from, 0).Data, planes.Step),
			from*c.out+filters.from, min(size, 2*c.in-from), filters.count())
	})
}

// transformFilters brings the filters' planes up to date.
func (c *iqSpectra) transformFilters(p *pass, w []float32) {
	if c.version == p.version {
		return
	}
	c.version = p.version
	c.w.sized(c.slices() * c.planeCount() * 2 * c.in * sliceFilters)
	c.eachFilterBlock(p, func(s *scratch, planes kernel.Matrix, at, count, filters int) {
		width := count * sliceFilters
		taps := s.signal.zeroed(c.taps * width)
		for k := range c.taps {
			p.Copy(kernel.RowMajor(taps[k*width:], sliceFilters), kernel.RowMajor(w[k*2*c.in*c.out+at:], c.out), count, filters)
		}
		p.Gemm(planes, c.basis, kernel.RowMajor(taps, width), kernel.Product{Rows: c.planeCount(), Depth: c.taps, Columns: width})
	})
}

// convolve hands use each slice of each window's z, as {rows, sliceWidth}, on all cores.
func (c *iqSpectra) convolve(p *pass, x, w, bias []float32, use func(s *scratch, z []float32, window, slice int)) {
	if c.runs == nil {
		c.makeTransforms()
	}
	c.transformFilters(p, w)
	count := c.groupCount(p)
	c.x.sized(count * c.planeCount() * c.groupWidth())
	c.eachBlock(p, x, func(s *scratch, planes kernel.Matrix, width int, b signalBlock) {
		signal := s.signal.zeroed(c.input.rows * width)
		b.eachPart(kernel.RowMajor(signal, width), func(x, signal kernel.Matrix, rows, columns int) {
			p.Copy(signal, x, rows, columns)
		})
		c.input.analyse(p, s, planes, signal, width)
	})

	p.each(c.slices()*count, 1, func(s *scratch, n, _ int) {
		slice, filters := n/count, c.filters(n/count)
		windows, xs := c.group(p, n%count)
		tiles := windows.count() * len(c.tiles)
		zs := kernel.Stack{Matrix: kernel.RowMajor(s.outputPlanes.sized(tiles*c.tileSize()), c.tileSize()), Step: sliceWidth}
		p.Gemms(c.planeCount(), zs, xs, c.filterPlanes(slice), kernel.Product{Rows: tiles, Depth: 2 * c.in, Columns: sliceFilters})
		p.Gemms(c.planeCount(), zs.Columns(sliceFilters), xs.Columns(c.in), c.filterPlanes(slice),
			kernel.Product{Rows: tiles, Depth: c.in, Columns: sliceFilters})

		z, signal := s.window.sized(c.rows()*sliceWidth), s.signal.sized(c.output.rows*sliceWidth)
		for window := windows.from; window < windows.to; window++ {
			for tile, runs := range c.runs {
				planes := part(zs.Data, (window-windows.from)*len(c.tiles)+tile, c.tileSize())
				for f, b := range bias[filters.from:filters.to] { // Plane 0 is added to every point.
					planes[f] += b
					planes[sliceFilters+f] += b
				}
				c.output.synthesise(p, s, signal, kernel.RowMajor(planes, sliceWidth), sliceWidth)
				for _, r := range runs {
					copy(z[r.rows.from*sliceWidth:r.rows.to*sliceWidth], signal[r.at*sliceWidth:])
				}
			}
			use(s, z, window, slice)
		}
	})
}
