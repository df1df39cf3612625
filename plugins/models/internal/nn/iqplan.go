package nn

import "rf-exp.example/rf-exp.git/plugins/models/internal/kernel"

// sliceFilters is how many filters an [IQConv] takes at a time, and sliceWidth the values that they
// give at one time step: I's, then Q's. The last slice is padded with filters of zeros.
const (
	sliceFilters = 16
	sliceWidth   = 2 * sliceFilters
)

// iqGeometry is the part of an [IQConv]'s arithmetic that can reach its output:
//
//	z[t] = the sum over k < taps of w[k] * x[t+k-before], where x is 0 outside 0 to length
//
// Only the steps t that some pool reads are computed. They are numbered as rows, without the gaps.
type iqGeometry struct {
	in, out, length     int
	taps, before        int
	firstTap            int // the taps before it, and any after taps more, meet only padding
	pools, pool, stride int
}

func newIQGeometry(c IQConv, length, in int) iqGeometry {
	g := iqGeometry{in: in, out: c.Filters, length: length, pools: (length-c.Pool)/c.Stride + 1, pool: c.Pool, stride: c.Stride}
	padding := (c.Taps - 1) / 2
	g.before = min(padding, g.step(g.rows()-1))
	g.firstTap = padding - g.before
	g.taps = min(c.Taps, padding+length) - g.firstTap
	return g
}

// rowStride counts the rows from one pool to the next.
func (g iqGeometry) rowStride() int { return min(g.pool, g.stride) }
func (g iqGeometry) rows() int      { return (g.pools-1)*g.rowStride() + g.pool }
func (g iqGeometry) slices() int    { return ceilDiv(g.out, sliceFilters) }
func (g iqGeometry) xSize() int     { return g.length * 2 * g.in }
func (g iqGeometry) ySize() int     { return g.pools * 2 * g.out }

// step returns a row's time step.
func (g iqGeometry) step(row int) int { return row/g.rowStride()*g.stride + row%g.rowStride() }

// rowsBefore counts the rows whose time step is less than step.
func (g iqGeometry) rowsBefore(step int) int {
	return min(g.rows(), step/g.stride*g.rowStride()+min(step%g.stride, g.rowStride()))
}

// span is the integers from from up to, but not including, to.
type span struct{ from, to int }

func (s span) count() int { return s.to - s.from }

// iqTile is the steps of x that one turn of a ring takes, from its point 0, and the rows that it gives.
type iqTile struct{ x, rows span }

// tile returns the tile of some rows, and the fewest points at which only padding wraps around.
func (g iqGeometry) tile(rows span) (t iqTile, points int) {
	from, to := g.step(rows.from)-g.before, g.step(rows.to-1)-g.before+g.taps
	x := span{max(from, 0), min(to, g.length)}
	return iqTile{x, rows}, max(x.to-from, to-x.from)
}

// cover tiles the rows with as few turns of a ring as can be. The ring has at least taps points.
func (g iqGeometry) cover(points int) (all []iqTile) {
	for row := 0; row < g.rows(); {
		from := g.step(row) - g.before
		last := max(from, 0) + points - g.taps + g.before // The last step whose taps end within the ring.
		if g.length-from > points {                       // The padding before x needs room too.
			last = from + points - g.taps + g.before
		}
		t, _ := g.tile(span{row, g.rowsBefore(last + 1)})
		all, row = append(all, t), t.rows.to
	}
	return all
}

// iqPlan is the way that a convolution is computed.
type iqPlan struct {
	ring
	tiles []iqTile
}

// plan picks the ring by counting operations. A timing would make results unrepeatable.
func (g iqGeometry) plan() iqPlan {
	const mostDensePoints, usualPhases = 1024, 12
	whole, points := g.tile(span{0, g.rows()})
	var best iqPlan
	if points <= mostDensePoints {
		best = iqPlan{ring{points: points}, []iqTile{whole}}
	}
	fewest := ceilDiv(g.taps, kernel.Points)
	for phases := fewest; phases <= max(usualPhases, 3*fewest); phases += 1 + phases/32 {
		r := ring{phases * kernel.Points, true}
		if rival := (iqPlan{r, g.cover(r.points)}); best.tiles == nil || g.forwardCost(rival) < g.forwardCost(best) {
			best = rival
		}
	}
	return best
}

// forwardCost is the time that one window takes to reach z, in multiply-adds.
func (g iqGeometry) forwardCost(p iqPlan) int {
	const (
		usualBatch     = 128
		perPoint       = 10  // the first stage, and the copy to or from a tile
		perPlane       = 4   // writing a plane and reading it again
		perFilterPlane = 100 // the same, beyond the cache
	)
	planes, out := p.planeCount(), g.slices()*sliceFilters
	transform := func(rows int) int {
		if p.factored {
			return planes*2*p.phases() + p.points*perPoint
		}
		return planes * rows
	}
	perTile := 2*g.in*transform(p.tiles[0].x.count()) + 2*out*transform(g.rows()) + planes*(3*g.in+2*perPlane)*out
	return len(p.tiles)*perTile + 2*g.in*out*(transform(g.taps)+planes*perFilterPlane)/usualBatch
}

// pullBackCost is the time that one window's gradient takes through the planes, in multiply-adds.
func (g iqGeometry) pullBackCost(p iqPlan) int {
	const perPool = 150
	return 2*g.forwardCost(p) + perPool*g.pools*g.out
}

// groupWindows is how many windows share a product for each plane. With few channels their planes should
// stay in the second-level cache. With many, each read of the filters' planes should serve many windows.
func (g iqGeometry) groupWindows(p iqPlan) int {
	if g.in < sliceFilters {
		return max(1, min(12, 24/len(p.tiles)))
	}
	return max(1, 48/len(p.tiles))
}
