package nn

import (
	"fmt"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

// IQConv is a block of four steps: a Taps x 2 convolution over time and I/Q with a bias, activation,
// element-wise dropout, and an unpadded max-pool along time. It maps {time, 2, channels} to
// {time, 2, Filters}. The convolution is padded as Keras's "same" is, with any odd step at the end:
//
//	z[t][I] = the sum over k of x[t+k-(Taps-1)/2][I] * w[k][0] + x[t+k-(Taps-1)/2][Q] * w[k][1]
//	z[t][Q] = the sum over k of x[t+k-(Taps-1)/2][Q] * w[k][0]
type IQConv struct {
	Filters, Taps int
	// Activation may not be Linear.
	Activation Activation
	// Dropout is the share of activations that training zeroes.
	Dropout float32
	// Pool is the max-pool's size and Stride its step.
	Pool, Stride int
	// PoolPath is the field of the configuration to blame for a pool that does not fit.
	PoolPath string
}

// iqBlock never stores z. It takes a few windows and one slice of filters from planes to pools while they
// are in cache, and keeps only where each pool's winner lay. Every activation rises, so it follows the pool,
// and a dropped value enters the pool as the activation's root.
type iqBlock struct {
	IQConv
	iqGeometry
	index        int
	weight, bias *parameter // {taps, 2, in, out}, without the taps that meet only padding, and {out}
	spectra      iqSpectra
	sparse       *sparseGradient // nil if the winners are so dense that planes are quicker

	y, dx, dBias buffer
	winners      growing[int32] // {windows, slices, pools, sliceWidth}: each pool's row of z
}

func (IQConv) inputLength(int) int { return 1 }

func (c IQConv) build(at site) (layer, error) {
	if len(at.input) < 2 || at.input[1] != 2 {
		return nil, sdk.ConfigErrorf("", "this model takes windows of time x 2 x streams, and the features give %v: "+
			"leave out the step that changes the I/Q axis", at.input)
	}
	if c.Pool > at.input[0] {
		return nil, sdk.ConfigErrorf(c.PoolPath, "a pool of %d is longer than the %d samples that reach it: "+
			"shorten it, or lengthen its input", c.Pool, at.input[0])
	}
	g := newIQGeometry(c, at.input[0], at.input[2:].Size())
	b := &iqBlock{IQConv: c, iqGeometry: g, index: at.index, spectra: iqSpectra{iqGeometry: g, iqPlan: g.plan()}}
	if g.sparseCost() < g.pullBackCost(b.spectra.iqPlan) {
		b.sparse = new(sparseGradient)
	}
	b.weight, b.bias = at.weightAndBias(c.Taps, 2, g.in, g.out)
	whole, skipped := b.weight.initial, g.firstTap*2*g.in*g.out
	b.weight.shape[0], b.weight.initial = g.taps, func(i int) float32 { return whole(skipped + i) }
	return b, nil
}

func (b *iqBlock) describe() sdk.Layer {
	return sdk.Layer{
		Name:       label(fmt.Sprintf("conv %d x %d x 2", b.Filters, b.Taps), b.Activation, "", b.Dropout) + poolLabel(b.Pool, b.Stride),
		Output:     sdk.Shape{b.pools, 2, b.out},
		Parameters: (b.Taps - b.taps) * 2 * b.in * b.out,
	}
}

func (b *iqBlock) parameters() []*parameter { return []*parameter{b.weight, b.bias} }
func (b *iqBlock) statistics() []*array     { return nil }

func (b *iqBlock) cost() int {
	const perRow = 20 // dropout and the pool
	plan := b.spectra.iqPlan
	backward := b.pullBackCost(plan)
	if b.index == 0 {
		backward = min(backward, b.sparseCost())
	}
	return b.forwardCost(plan) + perRow*b.rows()*b.slices()*sliceWidth + backward
}

// filters returns the filters of a slice.
func (g iqGeometry) filters(slice int) span {
	return span{slice * sliceFilters, min((slice+1)*sliceFilters, g.out)}
}

// winnersOf returns {pools, sliceWidth}.
func (b *iqBlock) winnersOf(window, slice int) []int32 {
	return part(b.winners.values, window*b.slices()+slice, b.pools*sliceWidth)
}

func (b *iqBlock) forward(p *pass, x []float32) []float32 {
	y := b.y.sized(p.rows * b.ySize())
	b.winners.sized(p.rows * b.slices() * b.pools * sliceWidth)
	b.spectra.convolve(p, x, b.weight.values, b.bias.values, func(s *scratch, z []float32, window, slice int) {
		pooled, filters := b.activate(p, s, z, window, slice), b.filters(slice)
		p.Copy(kernel.RowMajor(y[window*b.ySize()+filters.from:], b.out), kernel.RowMajor(pooled, sliceFilters),
			2*b.pools, filters.count())
	})
	return y
}

// activate takes one slice of one window from z {rows, sliceWidth} to {pools, sliceWidth}.
func (b *iqBlock) activate(p *pass, s *scratch, z []float32, window, slice int) []float32 {
	scale := float32(1)
	if p.training && b.Dropout > 0 {
		key := p.dropoutKey(b.index, window) + uint32(slice*len(z))
		p.Dropout(z, z, kernel.Mask{Key: key, Rate: b.Dropout, Scale: 1, Fill: b.Activation.root()})
		scale /= 1 - b.Dropout
	}
	// Pools that overlap share heats: the runs of rows that lie wholly within each pool that they touch.
	entrants, size, stride := kernel.Entrants{Values: z}, b.pool, b.rowStride()
	if heat := gcd(size, stride); heat > 1 && heat < size {
		heats := kernel.Entrants{Values: s.heats.sized(len(z) / heat), Places: s.places.sized(len(z) / heat)}
		p.Contest(heats, entrants, heat, heat, sliceWidth)
		entrants, size, stride = heats, size/heat, stride/heat
	}
	pooled := s.pooled.sized(b.pools * sliceWidth)
	p.Contest(kernel.Entrants{Values: pooled, Places: b.winnersOf(window, slice)}, entrants, size, stride, sliceWidth)
	p.Activate(pooled, b.Activation.curve(), scale)
	return pooled
}

func (b *iqBlock) backward(p *pass, x, dy []float32, wantDx bool) []float32 {
	dBias := b.dBias.sized(p.rows * b.out)
	p.eachWindow(func(_ *scratch, window int) {
		d := part(dy, window, b.ySize())
		p.ActivateBackward(d, part(b.y.values, window, b.ySize()), b.Activation.slope(b.Dropout))
		p.Gemm(kernel.RowMajor(dBias[window*b.out:], b.out), ones, kernel.RowMajor(d, b.out),
			kernel.Product{Rows: 1, Depth: 2 * b.pools, Columns: b.out})
	})
	p.sumRows(b.bias.gradient, dBias)
	fill := func(s *scratch, dz []float32, window, slice int) {
		d := b.sliceOf(p, s, dy, span{window, window + 1}, slice)
		for i, winner := range b.winnersOf(window, slice) {
			dz[int(winner)*sliceWidth+i%sliceWidth] += d[i]
		}
	}
	switch {
	case wantDx:
		b.spectra.pullBack(p, b.dx.sized(len(x)), b.weight.gradient, fill)
		return b.dx.values
	case b.sparse != nil:
		b.sparse.compute(p, b, x, dy)
	default:
		b.spectra.pullBackFilters(p, b.weight.gradient, fill)
	}
	return nil
}

// sliceOf copies one slice of some windows' dy, as {windows, pools, sliceWidth}. Its rows lie far apart,
// and a copy waits for many of them at once.
func (b *iqBlock) sliceOf(p *pass, s *scratch, dy []float32, windows span, slice int) []float32 {
	d, filters := s.pooled.zeroed(windows.count()*b.pools*sliceWidth), b.filters(slice)
	p.Copy(kernel.RowMajor(d, sliceFilters), kernel.RowMajor(dy[windows.from*b.ySize()+filters.from:], b.out),
		len(d)/sliceFilters, filters.count())
	return d
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
