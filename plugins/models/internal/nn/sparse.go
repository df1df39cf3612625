package nn

import (
	"math"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
)

// sparseGradient computes an [IQConv]'s weight gradient straight from the pools' winners, the only rows
// of z that have a gradient. Each adds a run of x to its filter.
type sparseGradient struct {
	padded buffer   // {windows, 2, steps, in}: x with its padding, and with I and Q apart
	sums   buffer   // {chunks, out, 2, width}
	total  buffer   // {out, 2, width}
	starts []uint32 // for each row of z, where its run starts in a window's padded I
}

// sparseChunk is how many windows share a sum. It fixes the order of the gradient's sums.
const sparseChunk = 16

// sparseCost is the time that one window takes, in multiply-adds.
func (g iqGeometry) sparseCost() int {
	const perValue, perPool = 2, 300
	winners := min(g.pools, 1+2*g.rows()/(g.pool+1))
	return g.out * (winners*3*g.taps*g.in*perValue + g.pools*perPool)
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

	chunks, together := ceilDiv(p.rows, sparseChunk), max(1, firstLevel/(2*half))
	sums := g.sums.sized(chunks * b.out * 2 * width)
	p.each(chunks*b.slices(), 1, func(s *scratch, n, _ int) {
		chunk, slice := n/b.slices(), n%b.slices()
		filters, end := b.filters(slice), min((chunk+1)*sparseChunk, p.rows)
		sums := part(sums, chunk, b.out*2*width)
		clear(sums[filters.from*2*width : filters.to*2*width])
		for from := chunk * sparseChunk; from < end; from += together {
			windows := span{from, min(from+together, end)}
			x, room := padded[from*2*half:windows.to*2*half], 2*together*b.pools+1
			lists := termLists{terms: s.terms.sized(sliceFilters * room)}
			for f := range lists.ends {
				lists.terms[f*room], lists.ends[f] = kernel.Term{Offset: math.MaxUint32}, f*room+1
			}
			g.list(&lists, b, dy, windows, slice, 0, half)
			endsOfI := lists.ends
			g.list(&lists, b, dy, windows, slice, 1, half)
			for f := range filters.count() {
				p.Gather(part(sums, 2*(filters.from+f), width), x, lists.terms[f*room+1:lists.ends[f]])
				p.Gather(part(sums, 2*(filters.from+f)+1, width), x[half:], lists.terms[f*room+1:endsOfI[f]])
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

// termLists is a list of terms for each filter of a slice. Before each stands a term that matches no winner.
type termLists struct {
	terms []kernel.Term
	ends  [sliceFilters]int
}

// list adds the winners of one slice's I or Q to the lists. half is the size of a window's padded I.
func (g *sparseGradient) list(lists *termLists, b *iqBlock, dy []float32, windows span, slice, iq, half int) {
	for window := windows.from; window < windows.to; window++ {
		for pool := range b.pools {
			d, winners := b.pooledRow(dy, window, slice, 2*pool+iq)
			lists.add(d, winners, g.starts, uint32((2*(window-windows.from)+iq)*half))
		}
	}
}

// add gives each filter a term, unless its gradient is 0. Pools that overlap often share a winner, which
// then takes one term. It uses arithmetic where a branch could not be predicted.
func (l *termLists) add(d []float32, winners []int32, starts []uint32, base uint32) {
	terms, ends := l.terms, l.ends[:len(d)]
	for f, winner := range winners[:len(d)] {
		offset, end := base+starts[winner], ends[f]
		last := terms[end-1]
		same := oneIf(last.Offset == offset)
		carried := math.Float32frombits(math.Float32bits(last.Factor) & uint32(-same))
		terms[end-same] = kernel.Term{Offset: offset, Factor: carried + d[f]}
		ends[f] = end + oneIf(math.Float32bits(d[f])<<1 != 0)&^same
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
