package nn

import "rf-exp.example/rf-exp.git/sdk"

// Pad puts zeros round the time axis, so that a [Conv] of so many taps after it keeps the length.
type Pad struct{ Taps int }

type padLayer struct {
	fixed
	before, after, length, channels int
	y, dx                           buffer
}

func (p Pad) inputLength(output int) int { return max(1, output-p.Taps+1) }

func (p Pad) build(at site) (layer, error) {
	return &padLayer{before: (p.Taps - 1) / 2, after: p.Taps / 2, length: at.input[0], channels: at.input[1:].Size()}, nil
}

func (l *padLayer) describe() sdk.Layer {
	return sdk.Layer{Name: "pad", Output: sdk.Shape{l.before + l.length + l.after, l.channels}}
}

func (l *padLayer) cost() int { return copyCost * l.length * l.channels }

// copyCost is the time to take one value forward and back through a plain loop.
const copyCost = 40

func (l *padLayer) forward(p *pass, x []float32) []float32 {
	size := l.describe().Output.Size()
	y := l.y.sized(p.rows * size) // Nothing writes to the padding.
	p.eachWindow(func(_ *scratch, row int) { copy(y[row*size+l.before*l.channels:], part(x, row, l.length*l.channels)) })
	return y
}

func (l *padLayer) backward(p *pass, x, dy []float32, wantDx bool) []float32 {
	if !wantDx {
		return nil
	}
	dx, size := l.dx.sized(len(x)), len(dy)/p.rows
	p.eachWindow(func(_ *scratch, row int) { copy(part(dx, row, l.length*l.channels), dy[row*size+l.before*l.channels:]) })
	return dx
}

func (l *padLayer) export(e *exporter) {
	e.toChannelsFirst(l.length, l.channels)
	e.Add("Pad", []string{e.Integers(0, 0, l.before, 0, 0, l.after)})
}
