package nn

import (
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

// Conv is a block of five steps along time: convolution with a bias and no padding, activation,
// batch-norm, max-pool, and element-wise dropout. It maps {time, channels} to {time, Filters}.
type Conv struct {
	Filters, Taps int
	// Activation is Linear or ReLU.
	Activation Activation
	// Pool is the max-pool's size and Stride its step.
	Pool, Stride int
	// Dropout is the share of outputs that training zeroes.
	Dropout float32
}

// convBlock takes one window at a time through as many steps as it can, so that the window stays in
// cache. Batch-norm needs sums over the whole batch, which splits each direction into two sweeps.
//
// One sweep of each pair (finish, gather) does little but wait for main memory. So where one block feeds
// another in training, the later block runs those within its own sweeps: it fills each window of its x
// just before use, and hands on each window of dx while that is in cache.
type convBlock struct {
	Conv
	geometry
	index        int
	pools        int
	weight, bias *parameter // {Taps, channels, Filters} and {Filters}
	norm         *batchNorm
	convolver    convolver
	feeder       *convBlock // the layer before, if that is a block
	feeds        bool       // whether the layer after is a block

	noFloor      []float32 // for each filter, -Inf
	floor, shift buffer    // the bias, activation and batch-norm of prediction, folded for the pool

	z, y, dx        buffer // the batch's activations, outputs and input gradients
	dWeights, dBias buffer // a row for each chunk, and for each window
}

func (c Conv) inputLength(output int) int { return (output-1)*c.Stride + c.Pool + c.Taps - 1 }

func (c Conv) build(at site) (layer, error) {
	g := geometry{taps: c.Taps, in: at.input[1:].Size(), out: c.Filters, length: at.input[0] - c.Taps + 1}
	b := &convBlock{
		Conv: c, geometry: g, index: at.index, pools: (g.length-c.Pool)/c.Stride + 1,
		norm:      newBatchNorm(at, g.length, g.out),
		convolver: newConvolver(g),
		noFloor:   slices.Repeat([]float32{Linear.floor()}, g.out),
	}
	b.weight, b.bias = at.weightAndBias(g.taps, g.in, g.out)
	if feeder, ok := at.previous.(*convBlock); ok {
		b.feeder, feeder.feeds = feeder, true
	}
	return b, nil
}

func (b *convBlock) describe() sdk.Layer {
	pool := ", batch-norm"
	if b.Pool > 1 || b.Stride > 1 {
		pool += poolLabel(b.Pool, b.Stride)
	}
	return sdk.Layer{
		Name:   label(fmt.Sprintf("conv %d x %d", b.Filters, b.Taps), b.Activation, pool, b.Dropout),
		Output: sdk.Shape{b.pools, b.out},
	}
}

func (b *convBlock) parameters() []*parameter {
	return []*parameter{b.weight, b.bias, b.norm.gamma, b.norm.beta}
}

func (b *convBlock) statistics() []*array {
	return []*array{b.norm.runningMean, b.norm.runningVariance}
}

func (b *convBlock) cost() int {
	const perValue = 80 // the sweeps between the convolutions
	return min(3, b.index+2)*b.convolver.cost() + perValue*b.zSize()
}

func (b *convBlock) ySize() int { return b.pools * b.out }

func (b *convBlock) pooling() kernel.Pooling {
	return kernel.Pooling{Size: b.Pool, Stride: b.Stride, Scale: b.norm.scale}
}

func (b *convBlock) forward(p *pass, x []float32) []float32 {
	b.convolver.prepare(p, b.weight.values)
	if !p.training {
		return b.predict(p, x)
	}
	y := b.y.sized(p.rows * b.ySize())
	b.norm.clearSums(p.rows)
	b.z.sized(p.rows * b.zSize())
	p.eachWindow(func(s *scratch, row int) {
		if b.feeder != nil {
			b.feeder.finish(p, row)
		}
		s.ahead.Want(b.feeder.activations(row+1), part(x, row+1, b.xSize()))
		b.convolver.forward(p, s, b.activations(row), part(x, row, b.xSize()))
		sum, squares := b.norm.sums(row)
		p.Rectify(b.activations(row), b.bias.values, sum, squares, b.Activation.floor())
	})
	b.norm.useBatch()
	b.norm.clearSums(p.rows)
	if !b.feeds {
		p.eachWindow(func(_ *scratch, row int) { b.finish(p, row) })
	}
	return y
}

// activations returns one window's z. A nil block has none.
func (b *convBlock) activations(row int) []float32 {
	if b == nil {
		return nil
	}
	return part(b.z.values, row, b.zSize())
}

// finish takes one window from z to y, once batch-norm has the batch's statistics.
func (b *convBlock) finish(p *pass, row int) {
	y := part(b.y.values, row, b.ySize())
	p.Pool(y, b.activations(row), b.noFloor, b.norm.shift, b.pooling())
	p.dropout(y, y, b.Dropout, b.index, row)
}

// gather takes one window of dy back through dropout, in place, and sums what batch-norm needs of it.
func (b *convBlock) gather(p *pass, dy []float32, row int) {
	d := part(dy, row, b.ySize())
	p.dropout(d, d, b.Dropout, b.index, row)
	dShift, dScale := b.norm.sums(row)
	p.PoolSums(dShift, dScale, d, b.activations(row), b.pooling())
}

func (b *convBlock) backward(p *pass, x, dy []float32, wantDx bool) (dx []float32) {
	if !b.feeds {
		p.eachWindow(func(_ *scratch, row int) { b.gather(p, dy, row) })
	}
	pullback := b.norm.backward()

	if wantDx {
		dx = b.dx.sized(p.rows * b.xSize())
	}
	weights := len(b.weight.values)
	dWeights, dBias := b.dWeights.sized(ceilDiv(p.rows, chunkRows)*weights), b.dBias.zeroed(p.rows*b.out)
	p.each(p.rows, chunkRows, func(s *scratch, from, to int) {
		for row := from; row < to; row++ {
			z, dz := b.activations(row), s.window.zeroed(b.zSize())
			p.Unpool(dz, part(dy, row, b.ySize()), z, b.pooling())
			p.RectifyBackward(dz, z, part(dBias, row, b.out), pullback, b.Activation.floor())
			s.ahead.Want(b.feeder.activations(row), b.activations(row+1), part(dy, row+1, b.ySize()),
				part(x, row+1, b.xSize()), part(dx, row+1, b.xSize()))
			b.convolver.backward(p, s, part(dx, row, b.xSize()), part(x, row, b.xSize()), dz, row > from)
			if b.feeder != nil {
				b.feeder.gather(p, dx, row)
			}
		}
		b.convolver.weightGradient(p, s, part(dWeights, from/chunkRows, weights))
	})
	p.sumRows(b.weight.gradient, dWeights)
	p.sumRows(b.bias.gradient, dBias)
	return dx
}
