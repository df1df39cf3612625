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
	return p.embed(ctx, pass, 0, func(logits, _ []float32, target int32) { visit(logits, target) })
}

// embed is Predict with each window's embedding, whose width is the network's or else 0.
func (p *Pipeline) embed(ctx context.Context, pass Pass, width int, visit func(logits, embedding []float32, target int32)) error {
	classes := len(p.head.Classes)
	scope := p.host.NewScope()
	defer scope.Free()
	allScores, allEmbeddings := host.Alloc[float32](scope, p.batch*classes), host.Alloc[float32](scope, p.batch*width)
	if err := scope.Err(); err != nil {
		return err
	}
	return p.feed(ctx, pass, func(batch host.Batch, targets host.Buffer[int32]) (err error) {
		scores, embeddings := allScores.First(len(targets.Values)*classes), allEmbeddings.First(len(targets.Values)*width)
		if width == 0 {
			err = p.Network.Predict(ctx, batch, scores)
		} else {
			err = p.Network.Embed(ctx, batch, scores, embeddings)
		}
		if err != nil {
			return err
		}
		if !dataset.Finite(scores.Values) || !dataset.Finite(embeddings.Values) {
			return ErrDiverged
		}
		for i, target := range targets.Values {
			visit(scores.Values[i*classes:][:classes], embeddings.Values[i*width:][:width], target)
		}
		return nil
	})
}

// tally scores a pass, and tells for each window whether its answer was right.
func (p *Pipeline) tally(ctx context.Context, pass Pass) (*metrics.Tally, []bool, error) {
	tally, right := metrics.NewTally(p.head.Classes), make([]bool, 0, len(pass.Windows))
	err := p.Predict(ctx, pass, func(logits []float32, target int32) { right = append(right, tally.Add(logits, target)) })
	return tally, right, err
}

// passOver is the pass through a part's windows in their first order.
func passOver(data *dataset.Data, samples *dataset.Samples, part dataset.Part, seed uint64) Pass {
	return Pass{Data: data, Samples: samples, Windows: data.Windows(part), Phase: part.Phase(), Seed: seed}
}
