package nn

import (
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

// Residual adds to its input what two padded [Conv] blocks make of it. The first has a ReLU and the dropout.
type Residual struct {
	Taps    int
	Dropout float32
}

// innerLayers spaces the indices of a block's own layers, which name their weights and dropout masks.
const innerLayers = 1000

type residualBlock struct {
	Residual
	shape sdk.Shape
	body  []layer
	// inputs holds what each layer of the body last took.
	inputs   [][]float32
	y, dBody buffer
}

func (Residual) inputLength(output int) int { return output }

func (r Residual) build(at site) (layer, error) {
	channels := at.input[1:].Size()
	b := &residualBlock{Residual: r, shape: sdk.Shape{at.input[0], channels}}
	at.index, at.previous = (at.index+1)*innerLayers, nil
	for _, plan := range []Layer{
		Pad{r.Taps}, Conv{Filters: channels, Taps: r.Taps, Activation: ReLU, Pool: 1, Stride: 1, Dropout: r.Dropout},
		Pad{r.Taps}, Conv{Filters: channels, Taps: r.Taps, Pool: 1, Stride: 1},
	} {
		l, err := plan.build(at)
		if err != nil {
			return nil, err
		}
		b.body, b.inputs, at.index, at.input = append(b.body, l), append(b.inputs, nil), at.index+1, l.describe().Output
	}
	return b, nil
}

func (b *residualBlock) describe() sdk.Layer {
	return sdk.Layer{Name: label(fmt.Sprintf("residual, twice conv %d x %d", b.shape[1], b.Taps), Linear, "", b.Dropout), Output: b.shape}
}

func (b *residualBlock) cost() (sum int) {
	for _, l := range b.body {
		sum += l.cost()
	}
	return sum
}

func (b *residualBlock) parameters() (all []*parameter) {
	for _, l := range b.body {
		all = append(all, l.parameters()...)
	}
	return all
}

func (b *residualBlock) statistics() (all []*array) {
	for _, l := range b.body {
		all = append(all, l.statistics()...)
	}
	return all
}

// sum sets to = first + second, window by window.
func (b *residualBlock) sum(p *pass, to, first, second []float32) []float32 {
	size := b.shape.Size()
	p.eachWindow(func(_ *scratch, row int) {
		copy(part(to, row, size), part(first, row, size))
		p.addRows(kernel.RowMajor(part(to, row, size), size), kernel.RowMajor(part(second, row, size), size), 1, size)
	})
	return to
}

func (b *residualBlock) forward(p *pass, x []float32) []float32 {
	inner := x
	for i, l := range b.body {
		b.inputs[i], inner = inner, l.forward(p, inner)
	}
	return b.sum(p, b.y.sized(len(x)), x, inner)
}

func (b *residualBlock) backward(p *pass, _, dy []float32, wantDx bool) []float32 {
	d := b.dBody.sized(len(dy))
	copy(d, dy)
	for i, l := range slices.Backward(b.body) {
		d = l.backward(p, b.inputs[i], d, wantDx || i > 1)
	}
	if !wantDx {
		return nil
	}
	return b.sum(p, d, d, dy)
}

func (b *residualBlock) export(e *exporter) {
	e.toChannelsFirst(b.shape...)
	e.shape = b.shape
	skip := e.Last()
	e.layers(b.body)
	e.Add("Add", []string{skip})
}
