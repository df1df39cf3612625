package nn

import "rf-exp.example/rf-exp.git/plugins/models/internal/kernel"

// sparseGradient computes an [IQConv]'s weight gradient straight from the pools' winners, the only rows
// of z that have a gradient. Each adds a run of x to its filter.
type sparseGradient struct {
	padded buffer   // {windows, 2, steps, in}: x with its padding, and with I and Q apart
	sums   buffer   // {chunks, out, 2, width}
	total  buffer   // {out, 2, width}
	starts []uint32 // for each row of z, where its run starts in a window's padded I
}

const (
	sparseChunk = 16   // windows that share a sum; it fixes the order of the gradient's sums
	cachedX     = 8192 // values of x that stay in the first-level cache together
)

// sparseCost is the time that one window takes, in multiply-adds.
func (g iqGeometry) sparseCost() int {
	const perValue, perWinner = 2, 300
	winners := min(g.pools, 1+2*g.rows()/(g.pool+1))
	return g.out * (winners*3*g.taps*g.in*perValue + g.pools*perWinner)
}

// compute sets b's weight gradient, from the gradient dy of its pools' winners.
func (g *sparseGradient) compute(p *pass, b *iqBlock, x, dy []float32) {
	for row := len(g.starts); row < b.rows(); row++ {
		g.starts = append(g.starts, uint32(b.step(row)*b.in))
	}
	width := roundUp(b.taps*b.in, line)
	half := (b.before+b.length)*b.in + width
	padded := g.padded.sized(p.rows * 2 * half) // The padding is never written, so it stays 0.
	p.eachWindow(func(_ *scratch, window int) {
		for iq := range 2 {
			p.Copy(kernel.RowMajor(padded[(2*window+iq)*half+b.before*b.in:], b.in),
				kernel.RowMajor(x[window*b.xSize()+iq*b.in:], 2*b.in), b.length, b.in)
		}
	})

	chunks, together := ceilDiv(p.rows, sparseChunk), max(1, cachedX/(2*half))
	sums := g.sums.sized(chunks * b.out * 2 * width)
	p.each(chunks*b.slices(), 1, func(s *scratch, n, _ int) {
		chunk, slice := n/b.slices(), n%b.slices()
		filters, end := b.filters(slice), min((chunk+1)*sparseChunk, p.rows)
		sums := part(sums, chunk, b.out*2*width)
		clear(sums[filters.from*2*width : filters.to*2*width])
		for from := chunk * sparseChunk; from < end; from += together {
			windows := span{from, min(from+together, end)}
			x, terms := padded[from*2*half:windows.to*2*half], s.terms.sized(2*together*b.pools+1)
			for f := filters.from; f < filters.to; f++ {
				ofI := g.list(terms, b, dy, windows, f, 0, half)
				ofQ := g.list(terms[ofI:], b, dy, windows, f, 1, half)
				p.Gather(part(sums, 2*f, width), x, terms[:ofI+ofQ])
				p.Gather(part(sums, 2*f+1, width), x[half:], terms[:ofI])
			}
		}
	})

	total := g.total.sized(b.out * 2 * width)
	p.sumRows(total, sums)
	p.each(b.taps, 16, func(_ *scratch, from, to int) {
		for i := 2 * from; i < 2*to; i++ {
			kernel.Transpose(kernel.RowMajor(b.weight.gradient[i*b.in*b.out:], b.out),
				kernel.RowMajor(total[i%2*width+i/2*b.in:], 2*width), b.out, b.in)
		}
	})
}

// list writes a term for each winner of one filter's I or Q that has a gradient, and counts them. Pools
// that overlap often share a winner, which then takes one term.
func (g *sparseGradient) list(terms []kernel.Term, b *iqBlock, dy []float32, windows span, filter, iq, half int) (count int) {
	starts, dyRow := g.starts, 2*b.out
	for window := windows.from; window < windows.to; window++ {
		winners := b.winnersOf(window, filter/sliceFilters)[iq*sliceFilters+filter%sliceFilters:]
		d, base := dy[window*b.ySize()+iq*b.out+filter:], uint32((2*(window-windows.from)+iq)*half)
		previous, sum := int32(-1), float32(0)
		for pool := range b.pools {
			winner, v := winners[pool*sliceWidth], d[pool*dyRow]
			same := oneIf(winner == previous) // Arithmetic, since a branch here could not be predicted.
			count -= same & oneIf(sum != 0)
			previous, sum = winner, sum*float32(same)+v
			terms[count] = kernel.Term{Offset: base + starts[winner], Factor: sum}
			count += oneIf(sum != 0)
		}
	}
	return count
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
