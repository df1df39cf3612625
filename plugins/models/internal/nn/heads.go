package nn

import (
	"fmt"
	"strings"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

// Heads is a last layer with one dense head for each view. A class's logit is the sum of its groups' logits.
// Where every combination of groups is a class, the loss is thus the sum of the heads' own losses.
type Heads struct {
	Views []sdk.View
	// Inputs, unless it is empty, gives each head its own so many of the inputs.
	Inputs []int
}

type headsLayer struct {
	*denseLayer
	name    string
	classes int
	// picks is {Units, classes}, and is 1 where a class has a group.
	picks, picksT  []float32
	logits, dHeads buffer
}

func (Heads) inputLength(int) int { return 1 }

func (h Heads) build(at site) (layer, error) {
	l := &headsLayer{classes: len(h.Views[0].Groups)}
	var names []string
	towers := Towers{Inputs: h.Inputs}
	for _, view := range h.Views {
		towers.Units = append(towers.Units, len(view.Classes))
		names = append(names, fmt.Sprintf("%s %d", view.Name, len(view.Classes)))
		picks := make([]float32, len(view.Classes)*l.classes)
		for class, group := range view.Groups {
			picks[int(group)*l.classes+class] = 1
		}
		l.picks = append(l.picks, picks...)
	}
	units := len(l.picks) / l.classes
	l.name, l.picksT = "heads: "+strings.Join(names, ", "), make([]float32, len(l.picks))
	kernel.Transpose(kernel.RowMajor(l.picksT, units), kernel.RowMajor(l.picks, l.classes), units, l.classes)
	dense, err := Dense{Units: units, Towers: towers}.build(at)
	l.denseLayer, _ = dense.(*denseLayer)
	return l, err
}

func (l *headsLayer) describe() sdk.Layer {
	return sdk.Layer{Name: l.name, Output: sdk.Shape{l.classes}, Parameters: l.denseLayer.describe().Parameters}
}

func (l *headsLayer) forward(p *pass, x []float32) []float32 {
	logits := l.logits.sized(p.rows * l.classes)
	p.product(kernel.RowMajor(logits, l.classes), kernel.RowMajor(l.denseLayer.forward(p, x), l.Units), kernel.RowMajor(l.picks, l.classes),
		kernel.Product{Rows: p.rows, Depth: l.Units, Columns: l.classes})
	return logits
}

func (l *headsLayer) backward(p *pass, x, dy []float32, wantDx bool) []float32 {
	dHeads := l.dHeads.sized(p.rows * l.Units)
	p.product(kernel.RowMajor(dHeads, l.Units), kernel.RowMajor(dy, l.classes), kernel.RowMajor(l.picksT, l.Units),
		kernel.Product{Rows: p.rows, Depth: l.classes, Columns: l.Units})
	return l.denseLayer.backward(p, x, dHeads, wantDx)
}

func (l *headsLayer) export(e *exporter) {
	l.denseLayer.export(e)
	e.Add("MatMul", []string{e.Constant("picks", l.picks, l.Units, l.classes)})
}
