package nn

import (
	"slices"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

// GlobalPool maps {time, channels} to each channel's mean over time, or to its greatest value.
type GlobalPool struct{ Max bool }

type globalPool struct {
	fixed
	GlobalPool
	length, channels int
	y, dx            buffer
}

func (GlobalPool) inputLength(int) int { return 1 }

func (g GlobalPool) build(at site) (layer, error) {
	return &globalPool{GlobalPool: g, length: at.input[0], channels: at.input[1:].Size()}, nil
}

func (g *globalPool) describe() sdk.Layer {
	return sdk.Layer{Name: map[bool]string{false: "global mean-pool", true: "global max-pool"}[g.Max], Output: sdk.Shape{g.channels}}
}

func (g *globalPool) cost() int { return copyCost * g.length * g.channels }

// pooling is one pool over all time, with a scale of 1.
func (g *globalPool) pooling() kernel.Pooling {
	return kernel.Pooling{Size: g.length, Stride: g.length, Scale: slices.Repeat([]float32{1}, g.channels)}
}

// share is the matrix whose every entry is one step's share of a mean.
func (g *globalPool) share() kernel.Matrix {
	return kernel.Matrix{Data: []float32{1 / float32(g.length)}}
}

func (g *globalPool) forward(p *pass, x []float32) []float32 {
	y, pooling, share := g.y.sized(p.rows*g.channels), g.pooling(), g.share()
	noFloor, noShift := slices.Repeat([]float32{Linear.floor()}, g.channels), make([]float32, g.channels)
	p.eachWindow(func(_ *scratch, row int) {
		pooled, window := part(y, row, g.channels), part(x, row, g.length*g.channels)
		if g.Max {
			p.Pool(pooled, window, noFloor, noShift, pooling)
		} else {
			p.Gemm(kernel.RowMajor(pooled, g.channels), share, kernel.RowMajor(window, g.channels), kernel.Product{Rows: 1, Depth: g.length, Columns: g.channels})
		}
	})
	return y
}

func (g *globalPool) backward(p *pass, x, dy []float32, wantDx bool) []float32 {
	if !wantDx {
		return nil
	}
	dx, size, pooling, share := g.dx.sized(len(x)), g.length*g.channels, g.pooling(), g.share()
	p.eachWindow(func(_ *scratch, row int) {
		d, window := part(dy, row, g.channels), part(dx, row, size)
		if g.Max {
			clear(window)
			p.Unpool(window, d, part(x, row, size), pooling)
		} else {
			p.Gemm(kernel.RowMajor(window, g.channels), share, kernel.RowMajor(d, g.channels), kernel.Product{Rows: g.length, Depth: 1, Columns: g.channels})
		}
	})
	return dx
}

func (g *globalPool) export(e *exporter) {
	e.toChannelsFirst(g.length, g.channels)
	e.Add(map[bool]string{false: "GlobalAveragePool", true: "GlobalMaxPool"}[g.Max], nil)
	e.Reshape(g.channels)
	e.channelsFirst = false
}
