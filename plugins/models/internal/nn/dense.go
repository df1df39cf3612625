package nn

import (
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

// Dense flattens its input, time first. Then come a fully connected layer with a bias, the activation,
// and dropout.
type Dense struct {
	Units      int
	Activation Activation
	// Dropout is the share of outputs that training zeroes.
	Dropout float32
	Towers  Towers `json:"-"`
}

type denseLayer struct {
	Dense
	index, in    int
	weight, bias *parameter      // {in, Units} and {Units}
	identity     kernel.Pullback // there is no batch-norm to go back through

	z, y, dz, dx, transposed, unusedSums buffer
}

func (Dense) inputLength(int) int { return 1 }

func (d Dense) build(at site) (layer, error) {
	zeros := make([]float32, d.Units)
	l := &denseLayer{
		Dense: d, index: at.index, in: at.input.Size(),
		identity: kernel.Pullback{Gain: slices.Repeat([]float32{1}, d.Units), Slope: zeros, Offset: zeros},
	}
	l.weight, l.bias = at.weightAndBias(l.in, d.Units)
	drawn := l.weight.initial
	l.weight.initial = func(i int) float32 {
		if d.Towers.joins(i/d.Units, i%d.Units) {
			return drawn(i)
		}
		return 0
	}
	return l, nil
}

func (d *denseLayer) describe() sdk.Layer {
	summary := sdk.Layer{Name: label(fmt.Sprintf("dense %d", d.Units), d.Activation, "", d.Dropout), Output: sdk.Shape{d.Units}}
	d.Towers.eachGap(d.Units, func(from, to int) { summary.Parameters -= to - from })
	return summary
}

func (d *denseLayer) cost() int                { return 3 * d.in * roundUp(d.Units, line) }
func (d *denseLayer) parameters() []*parameter { return []*parameter{d.weight, d.bias} }
func (d *denseLayer) statistics() []*array     { return nil }

func (d *denseLayer) forward(p *pass, x []float32) []float32 {
	z, y := d.z.sized(p.rows*d.Units), d.y.sized(p.rows*d.Units)
	p.product(kernel.RowMajor(z, d.Units), kernel.RowMajor(x, d.in), kernel.RowMajor(d.weight.values, d.Units),
		kernel.Product{Rows: p.rows, Depth: d.in, Columns: d.Units})
	sums := d.unusedSums.zeroed(d.Units)
	p.Rectify(z, d.bias.values, sums, sums, d.Activation.floor())
	if d.Activation.curved() {
		p.Activate(z, d.Activation.curve(), 1)
	}
	d.dropout(p, y, z)
	return y
}

func (d *denseLayer) dropout(p *pass, to, from []float32) {
	for row := range p.rows {
		p.dropout(part(to, row, d.Units), part(from, row, d.Units), d.Dropout, d.index, row)
	}
}

func (d *denseLayer) backward(p *pass, x, dy []float32, wantDx bool) []float32 {
	dz := kernel.RowMajor(d.dz.sized(len(dy)), d.Units)
	d.dropout(p, dz.Data, dy)
	if d.Activation.curved() {
		p.ActivateBackward(dz.Data, d.z.values, d.Activation.slope(0))
	}
	clear(d.bias.gradient)
	p.RectifyBackward(dz.Data, d.z.values, d.bias.gradient, d.identity, d.Activation.floor())
	p.product(kernel.RowMajor(d.weight.gradient, d.Units), kernel.RowMajor(x, d.in).T(), dz,
		kernel.Product{Rows: d.in, Depth: p.rows, Columns: d.Units})
	d.Towers.eachGap(d.Units, func(from, to int) { clear(d.weight.gradient[from:to]) })
	if !wantDx {
		return nil
	}

	w := kernel.RowMajor(d.weight.values, d.Units)
	transposed := kernel.RowMajor(d.transposed.sized(len(w.Data)), d.in)
	p.each(d.in, 32, func(_ *scratch, from, to int) {
		kernel.Transpose(transposed.From(0, from), w.From(from, 0), to-from, d.Units)
	})
	dx := d.dx.sized(p.rows * d.in)
	p.product(kernel.RowMajor(dx, d.in), dz, transposed, kernel.Product{Rows: p.rows, Depth: d.Units, Columns: d.in})
	return dx
}
