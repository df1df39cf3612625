package train

import (
	"context"
	"errors"
	"math"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/metrics"
)

// ErrDiverged is the cause when a network's numbers stop being finite.
var ErrDiverged = errors.New("the model's loss or scores became NaN or infinite; lower its learning rate, or normalize its input")

// learn trains on each batch of a pass, and returns the mean loss.
func (p *Pipeline) learn(ctx context.Context, pass Pass, advance func(windows int)) (float64, error) {
	sum := 0.0
	err := p.feed(ctx, pass, func(batch host.Batch, targets host.Buffer[int32]) error {
		loss, err := p.Network.Train(ctx, batch, targets)
		if err == nil && (math.IsNaN(loss) || math.IsInf(loss, 0)) {
			return ErrDiverged
		}
		sum += loss * float64(len(targets.Values))
		advance(len(targets.Values))
		return err
	})
	return sum / float64(len(pass.Windows)), err
}

// Predict shows visit the logits and the true class of each window of a pass, in order.
func (p *Pipeline) Predict(ctx context.Context, pass Pass, visit func(logits []float32, target int32)) error {
	classes := len(p.head.Classes)
	scope := p.host.NewScope()
	defer scope.Free()
	buffer := host.Alloc[float32](scope, p.batch*classes)
	if err := scope.Err(); err != nil {
		return err
	}
	return p.feed(ctx, pass, func(batch host.Batch, targets host.Buffer[int32]) error {
		scores := buffer.First(len(targets.Values) * classes)
		if err := p.Network.Predict(ctx, batch, scores); err != nil {
			return err
		}
		if !dataset.Finite(scores.Values) {
			return ErrDiverged
		}
		for i, target := range targets.Values {
			visit(scores.Values[i*classes:][:classes], target)
		}
		return nil
	})
}

// tally scores a pass.
func (p *Pipeline) tally(ctx context.Context, pass Pass) (*metrics.Tally, error) {
	tally := metrics.NewTally(p.head.Classes)
	return tally, p.Predict(ctx, pass, tally.Add)
}
