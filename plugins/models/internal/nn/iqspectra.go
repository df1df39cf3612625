package nn

import "rf-exp.example/rf-exp.git/plugins/models/internal/kernel"

// iqSpectra is an [IQConv]'s convolution by overlap-save. A group of windows is transformed side by side,
// so that the channels mix in one matrix product for each plane, whose rows are the group's tiles.
type iqSpectra struct {
	iqGeometry
	iqPlan

	// These are made on first use.
	xTransform, wTransform, zTransform transform
	runs                               [][]run // for each tile

	x       buffer // {groups, planes, groupWidth}; each plane is {windows, tiles, 2, in} and padding
	w       buffer // {slices, planes, 2, in, sliceFilters}
	dz      buffer // {planes, windows, tiles, 2, slices*sliceFilters}
	dw      buffer // {chunks} of the shape of w
	version uint64 // of the weights in w, or 0
}

// run is rows of z that lie side by side in a tile's signal too, from its row at.
type run struct {
	rows span
	at   int
}

func (c *iqSpectra) makeTransforms() {
	var outputs []int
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
	c.xTransform = c.newTransform(c.input, countUp(c.tiles[0].x.count()))
	c.wTransform = c.newTransform(c.filter, countUp(c.taps))
	c.zTransform = c.newTransform(c.output, outputs)
}

func countUp(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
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

// tilePlanes lays out one slice of z in a group's tiles, as a matrix {tiles, sliceWidth} for each plane.
// Each tile's planes lie together.
func (c *iqSpectra) tilePlanes(s *scratch, tiles int) kernel.Stack {
	size := oddLines(c.planeCount() * sliceWidth)
	return kernel.Stack{Matrix: kernel.RowMajor(s.outputPlanes.sized(tiles*size), size), Step: sliceWidth}
}

// mix multiplies the planes of x by those of a slice, a few at a time so that Q finds them in cache.
func (c *iqSpectra) mix(p *pass, s *scratch, zs, xs, ws kernel.Stack, tiles int) {
	most := max(1, firstLevel/(xs.Step+ws.Step+tiles*sliceWidth))
	for from := 0; from < c.planeCount(); from += most {
		count := min(most, c.planeCount()-from)
		z, x, w := zs.Skip(from), xs.Skip(from), ws.Skip(from)
		s.ahead.Want(part(x.Data, 1, count*x.Step), part(w.Data, 1, count*w.Step))
		p.Gemms(count, z, x, w, kernel.Product{Rows: tiles, Depth: 2 * c.in, Columns: sliceFilters, Ahead: &s.ahead})
		p.Gemms(count, z.Columns(sliceFilters), x.Columns(c.in), w,
			kernel.Product{Rows: tiles, Depth: c.in, Columns: sliceFilters, Ahead: &s.ahead})
	}
}

// columnBlock is how many columns of a group's signal are transformed at a time, to stay in cache.
const columnBlock = 128

// eachBlock cuts the groups' planes of x into blocks of columns, and calls work for each, on all cores.
// It can then visit the parts of x that the block's signal {xTransform.rows, width} holds.
func (c *iqSpectra) eachBlock(p *pass, x []float32, work func(s *scratch, planes kernel.Matrix, width int, b signalBlock)) {
	blocks, together := ceilDiv(c.groupWidth(), columnBlock), 1
	if len(c.tiles) > 1 { // Tiles overlap in x, so one core takes a group's blocks in order.
		together = blocks
	}
	p.each(c.groupCount(p)*blocks, together, func(s *scratch, first, end int) {
		windows, planes := c.group(p, first/blocks)
		columns := min(((end-1)%blocks+1)*columnBlock, windows.count()*len(c.tiles)*2*c.in)
		for from := first % blocks * columnBlock; from < columns; from += columnBlock {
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
// rows of each tap's {2*in, out} from w's offset at, and has count*sliceFilters columns in the planes.
func (c *iqSpectra) eachFilterBlock(p *pass, work func(s *scratch, planes kernel.Matrix, at, count, filters int)) {
	const size = 4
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
		taps := s.signal.zeroed(c.wTransform.rows * width)
		for k := range c.taps {
			p.Copy(kernel.RowMajor(taps[k*width:], sliceFilters), kernel.RowMajor(w[k*2*c.in*c.out+at:], c.out), count, filters)
		}
		c.wTransform.analyse(p, s, planes, taps, width)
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
		signal := s.signal.zeroed(c.xTransform.rows * width)
		b.eachPart(kernel.RowMajor(signal, width), func(x, signal kernel.Matrix, rows, columns int) {
			p.Copy(signal, x, rows, columns)
		})
		c.xTransform.analyse(p, s, planes, signal, width)
	})

	p.each(c.slices()*count, 1, func(s *scratch, n, _ int) {
		slice, filters := n/count, c.filters(n/count)
		windows, xs := c.group(p, n%count)
		tiles := windows.count() * len(c.tiles)
		zs := c.tilePlanes(s, tiles)
		c.mix(p, s, zs, xs, c.filterPlanes(slice), tiles)

		z, signal := s.window.sized(c.rows()*sliceWidth), s.signal.sized(c.zTransform.rows*sliceWidth)
		for window := windows.from; window < windows.to; window++ {
			for tile, runs := range c.runs {
				planes := spectrum(zs, (window-windows.from)*len(c.tiles)+tile)
				for f, b := range bias[filters.from:filters.to] { // Plane 0 is added to every point.
					planes.Data[f] += b
					planes.Data[sliceFilters+f] += b
				}
				c.zTransform.synthesise(p, s, signal, planes, sliceWidth)
				for _, r := range runs {
					copy(z[r.rows.from*sliceWidth:r.rows.to*sliceWidth], signal[r.at*sliceWidth:])
				}
			}
			use(s, z, window, slice)
		}
	})
}
