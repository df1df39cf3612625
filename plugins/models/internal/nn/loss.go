package nn

import (
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

// crossEntropy is the graph's last layer. It maps a window's logits to its loss, in nats.
type crossEntropy struct {
	fixed
	classes    int
	logSums    []float64 // for each window, the log of the sum of exp(logit)
	losses, dx buffer
}

func (*crossEntropy) describe() sdk.Layer { return sdk.Layer{Name: "loss", Output: sdk.Shape{1}} }
func (*crossEntropy) cost() int           { return 0 }

func (e *crossEntropy) forward(p *pass, x []float32) []float32 {
	losses := e.losses.sized(p.rows)
	e.logSums = e.logSums[:0]
	for row, target := range p.targets {
		logits := part(x, row, e.classes)
		top, sum := float64(slices.Max(logits)), 0.0
		for _, logit := range logits {
			sum += math.Exp(float64(logit) - top)
		}
		e.logSums = append(e.logSums, top+math.Log(sum))
		losses[row] = float32(e.logSums[row] - float64(logits[target]))
	}
	return losses
}

func (e *crossEntropy) backward(p *pass, x, dy []float32, _ bool) []float32 {
	dx := e.dx.sized(len(x))
	for i, logit := range x {
		row, class := i/e.classes, i%e.classes
		slope := math.Exp(float64(logit) - e.logSums[row])
		if class == int(p.targets[row]) {
			slope--
		}
		dx[i] = kernel.Flush(float32(slope) * dy[row])
	}
	return dx
}
