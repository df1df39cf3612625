package train

import (
	"context"
	"errors"
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/sdk"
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

// Judge shows visit each window of a pass, in order: a calibrated logit for each of [calibrate.Answers],
// its novelty, and its true class.
func (p *Pipeline) Judge(ctx context.Context, pass Pass, visit func(logits []float32, novelty float64, target int32)) error {
	calibrated := make([]float32, len(p.classes)+1)
	return p.embed(ctx, pass, p.judgedWidth(), func(logits, embedding []float32, target int32) {
		visit(calibrated, p.calibrate(calibrated, logits, embedding), target)
	})
}

// calibrate applies the calibration. A model that was trained on a class "unknown" gives that answer there.
func (p *Pipeline) calibrate(out, logits, embedding []float32) (novelty float64) {
	novelty = p.Calibration.Apply(out, logits, embedding)
	if own, strange := slices.Index(p.classes, sdk.Unknown), len(logits); own >= 0 && out[strange] > 0 {
		out[own], out[strange] = out[strange], -out[strange]
	}
	return novelty
}

// judgedWidth counts the embedding's values that the calibration needs.
func (p *Pipeline) judgedWidth() int {
	if p.Calibration.Novelty == nil {
		return 0
	}
	return p.Network.Embedding
}

// score fills a batch's logits, and its embeddings unless they are empty.
func (p *Pipeline) score(ctx context.Context, batch host.Batch, logits, embeddings host.Buffer[float32]) error {
	err := p.Network.Embed(ctx, batch, logits, embeddings)
	if err == nil && (!dataset.Finite(logits.Values) || !dataset.Finite(embeddings.Values)) {
		return ErrDiverged
	}
	return err
}

// embed shows visit each window's own logits, and its embedding, whose width is the network's or else 0.
func (p *Pipeline) embed(ctx context.Context, pass Pass, width int, visit func(logits, embedding []float32, target int32)) error {
	classes := len(p.classes)
	scope := p.host.NewScope()
	defer scope.Free()
	allScores, allEmbeddings := host.Alloc[float32](scope, p.batch*classes), host.Alloc[float32](scope, p.batch*width)
	if err := scope.Err(); err != nil {
		return err
	}
	return p.feed(ctx, pass, func(batch host.Batch, targets host.Buffer[int32]) error {
		scores, embeddings := allScores.First(len(targets.Values)*classes), allEmbeddings.First(len(targets.Values)*width)
		if err := p.score(ctx, batch, scores, embeddings); err != nil {
			return err
		}
		for i, target := range targets.Values {
			visit(scores.Values[i*classes:][:classes], embeddings.Values[i*width:][:width], target)
		}
		return nil
	})
}

// validate scores a pass.
func (p *Pipeline) validate(ctx context.Context, pass Pass) (*metrics.Tally, error) {
	tally := metrics.NewTally(p.classes)
	return tally, p.embed(ctx, pass, 0, func(logits, _ []float32, target int32) { tally.Add(logits, target) })
}

// passOver is the pass through a part's windows in their first order.
func passOver(data *dataset.Data, samples *dataset.Samples, part dataset.Part, seed uint64) Pass {
	return Pass{Data: data, Samples: samples, Windows: data.Windows(part), Phase: part.Phase(), Seed: seed}
}
