package nn

import (
	"fmt"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

// Conv is a block of five steps along time: convolution with a bias and no padding, activation,
// batch-norm, max-pool, and element-wise dropout. It maps {time, channels} to {time, Filters}.
type Conv struct {
	Filters, Taps int
	Activation    Activation
	// Pool is the max-pool's size and Stride its step.
	Pool, Stride int
	// Dropout is the share of outputs that training zeroes.
	Dropout float32
}

// convBlock takes one window at a time through as many steps as it can, so that the window stays in
// cache. Batch-norm needs sums over the whole batch, which splits each direction into two sweeps.
type convBlock struct {
	Conv
	geometry
	index        int
	pools        int
	weight, bias *parameter // {Taps, channels, Filters} and {Filters}
	norm         *batchNorm
	convolver    convolver

	z, y, dx        buffer // the batch's activations, outputs and input gradients
	dWeights, dBias buffer // a row for each chunk, and for each window
}

func (c Conv) inputLength(output int) int { return (output-1)*c.Stride + c.Pool + c.Taps - 1 }

func (c Conv) build(at site) layer {
	g := geometry{taps: c.Taps, in: at.input[1], out: c.Filters, length: at.input[0] - c.Taps + 1}
	return &convBlock{
		Conv: c, geometry: g, index: at.index, pools: (g.length-c.Pool)/c.Stride + 1,
		weight:    at.uniform("weight", g.taps*g.in, g.taps, g.in, g.out),
		bias:      at.uniform("bias", g.taps*g.in, g.out),
		norm:      newBatchNorm(at, g.length, g.out),
		convolver: newConvolver(g),
	}
}

func (b *convBlock) describe() sdk.Layer {
	pool := fmt.Sprintf(", batch-norm, max-pool %d", b.Pool)
	if b.Stride != b.Pool {
		pool += fmt.Sprintf(" every %d", b.Stride)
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

func (b *convBlock) ySize() int { return b.pools * b.out }

func (b *convBlock) pooling() kernel.Pooling {
	return kernel.Pooling{Size: b.Pool, Stride: b.Stride, Scale: b.norm.scale}
}

func (b *convBlock) forward(p *pass, x []float32) []float32 {
	y := b.y.sized(p.rows * b.ySize())
	b.convolver.prepare(p, b.weight.values)
	b.norm.clearSums(p.rows)
	activate := func(s *scratch, z []float32, row int) {
		s.ahead.Want(after(x, row, b.xSize()))
		b.convolver.forward(p, s, z, part(x, row, b.xSize()))
		sum, squares := b.norm.sums(row)
		p.Rectify(z, b.bias.values, sum, squares, b.Activation.floor())
	}

	if !p.training { // The statistics are known, so one sweep does it all.
		b.norm.useRunning()
		p.eachWindow(func(s *scratch, row int) {
			z := s.dz.sized(b.zSize())
			activate(s, z, row)
			p.Pool(part(y, row, b.ySize()), z, b.norm.shift, b.pooling())
		})
		return y
	}

	z := b.z.sized(p.rows * b.zSize())
	p.eachWindow(func(s *scratch, row int) { activate(s, part(z, row, b.zSize()), row) })
	b.norm.useBatch()
	p.eachWindow(func(_ *scratch, row int) {
		y := part(y, row, b.ySize())
		p.Pool(y, part(z, row, b.zSize()), b.norm.shift, b.pooling())
		p.dropout(y, y, b.Dropout, b.index, row)
	})
	return y
}

func (b *convBlock) backward(p *pass, x, dy []float32, wantDx bool) (dx []float32) {
	beforeDropout := func(s *scratch, row int) []float32 {
		d := s.dy.sized(b.ySize())
		p.dropout(d, part(dy, row, b.ySize()), b.Dropout, b.index, row)
		return d
	}
	b.norm.clearSums(p.rows)
	p.eachWindow(func(s *scratch, row int) {
		dShift, dScale := b.norm.sums(row)
		p.PoolSums(dShift, dScale, beforeDropout(s, row), part(b.z.values, row, b.zSize()), b.pooling())
	})
	pullback := b.norm.backward()

	if wantDx {
		dx = b.dx.sized(p.rows * b.xSize())
	}
	weights := len(b.weight.values)
	dWeights, dBias := b.dWeights.sized(ceilDiv(p.rows, chunkRows)*weights), b.dBias.zeroed(p.rows*b.out)
	p.each(p.rows, chunkRows, func(s *scratch, from, to int) {
		for row := from; row < to; row++ {
			z, dz := part(b.z.values, row, b.zSize()), s.dz.zeroed(b.zSize())
			p.Unpool(dz, beforeDropout(s, row), z, b.pooling())
			p.RectifyBackward(dz, z, part(dBias, row, b.out), pullback, b.Activation.floor())
			s.ahead.Want(after(b.z.values, row, b.zSize()), after(dy, row, b.ySize()),
				after(x, row, b.xSize()), after(dx, row, b.xSize()))
			b.convolver.backward(p, s, part(dx, row, len(dx)/p.rows), part(x, row, b.xSize()), dz, row > from)
		}
		b.convolver.weightGradient(p, s, part(dWeights, from/chunkRows, weights))
	})
	p.sumRows(b.weight.gradient, dWeights)
	p.sumRows(b.bias.gradient, dBias)
	return dx
}
