package nn

// predict is forward outside training. The statistics are known, so a chain of blocks takes each window
// from end to end while it is in cache. The chain's last block does that, and the others hand on their x.
func (b *convBlock) predict(p *pass, x []float32) []float32 {
	b.fold()
	if b.feeds {
		return x
	}
	y, xSize := b.y.sized(p.rows*b.ySize()), len(x)/p.rows
	p.eachWindow(func(s *scratch, row int) {
		s.ahead.Want(part(x, row+1, xSize))
		b.predictWindow(p, s, part(y, row, b.ySize()), part(x, row, xSize))
	})
	return y
}

// fold leaves the bias, the activation and batch-norm to the pool, by
//
//	max(z+bias, floor)*scale + shift = max(z, floor-bias)*scale + (bias*scale + shift)
func (b *convBlock) fold() {
	b.norm.useRunning()
	floor, shift := b.floor.sized(b.out), b.shift.sized(b.out)
	for c, bias := range b.bias.values {
		floor[c], shift[c] = b.Activation.floor()-bias, bias*b.norm.scale[c]+b.norm.shift[c]
	}
}

// predictWindow sets one window's y from the x of the chain's first block.
func (b *convBlock) predictWindow(p *pass, s *scratch, y, x []float32) {
	if b.feeder != nil {
		fed := s.pooledWindows[b.index%2].sized(b.xSize())
		b.feeder.predictWindow(p, s, fed, x)
		x = fed
	}
	most := max(0, b.convolver.stint()-b.Pool)/b.Stride + 1
	for from := 0; from < b.pools; from += most {
		pools := min(most, b.pools-from)
		z := s.window.sized(((pools-1)*b.Stride + b.Pool) * b.out)
		b.convolver.forward(p, s, z, x[from*b.Stride*b.in:])
		p.Pool(y[from*b.out:][:pools*b.out], z, b.floor.values, b.shift.values, b.pooling())
	}
}
