package nn

import (
	"math"
	"slices"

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
			x, room := padded[from*2*half:windows.to*2*half], 2*together*b.pools
			lists := termLists{terms: s.terms.sized(sliceFilters * room)}
			for f := range lists.ends {
				lists.ends[f] = f * room
			}
			d := b.sliceOf(p, s, dy, windows, slice)
			g.list(&lists, b, d, windows, slice, 0, half)
			endsOfI := lists.ends
			g.list(&lists, b, d, windows, slice, 1, half)
			for f := range filters.count() {
				p.Gather(part(sums, 2*(filters.from+f), width), x, lists.terms[f*room:lists.ends[f]])
				p.Gather(part(sums, 2*(filters.from+f)+1, width), x[half:], lists.terms[f*room:endsOfI[f]])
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

// termLists is a list of terms for each filter of a slice.
type termLists struct {
	terms   []kernel.Term
	ends    [sliceFilters]int
	carried [sliceFilters]float32 // the gradient so far of a winner that wins the next pool too
}

// noWinners follows a window's last pool.
var noWinners = (*[sliceFilters]int32)(slices.Repeat([]int32{-1}, sliceFilters))

// list adds the winners of one slice's I or Q to the lists. d is from sliceOf, and half is the size of a
// window's padded I.
func (g *sparseGradient) list(lists *termLists, b *iqBlock, d []float32, windows span, slice, iq, half int) {
	for i := range windows.count() {
		winners, d := b.winnersOf(windows.from+i, slice), part(d, i, b.pools*sliceWidth)
		for at := iq * sliceFilters; at < len(d); at += sliceWidth {
			next := noWinners
			if at+sliceWidth < len(d) {
				next = (*[sliceFilters]int32)(winners[at+sliceWidth:])
			}
			lists.add((*[sliceFilters]float32)(d[at:]), (*[sliceFilters]int32)(winners[at:]), next, g.starts, uint32((2*i+iq)*half))
		}
	}
}

// add gives each filter a term, unless its gradient is 0 or its winner is also the next pool's, as is
// common where pools overlap. It uses arithmetic, since a branch here could not be predicted.
func (l *termLists) add(d *[sliceFilters]float32, winners, next *[sliceFilters]int32, starts []uint32, base uint32) {
	terms := l.terms
	for f, winner := range winners {
		sum, again := l.carried[f]+d[f], oneIf(winner == next[f])
		bits := math.Float32bits(sum)
		terms[l.ends[f]] = kernel.Term{Offset: base + starts[winner], Factor: sum}
		l.carried[f] = math.Float32frombits(bits & uint32(-again))
		l.ends[f] += oneIf(bits != 0) &^ again
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
