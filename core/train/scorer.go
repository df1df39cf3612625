package train

import (
	"context"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

// Scorer takes windows that belong to no data set, such as a radio's, through a pipeline.
type Scorer struct {
	pipeline           *Pipeline
	scope              *host.Scope
	slot               *slot
	logits, embeddings host.Buffer[float32]
	calibrated         []float32
}

// NewScorer takes over the pipeline, which must not be refitted after. Release the scorer when done.
func (p *Pipeline) NewScorer() (*Scorer, error) {
	scope := p.host.NewScope()
	s := &Scorer{pipeline: p, scope: scope, slot: <-p.newSlots(scope, 1), logits: host.Alloc[float32](scope, p.batch*len(p.classes))}
	s.embeddings, s.calibrated = host.Alloc[float32](scope, p.batch*p.judgedWidth()), make([]float32, p.batch*(len(p.classes)+1))
	if err := scope.Err(); err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

// Score returns a calibrated logit for each window and each of [calibrate.Answers], valid until the next call.
// The windows are one batch at most.
func (s *Scorer) Score(ctx context.Context, windows []float32, rows []sdk.Row) ([]float32, error) {
	p := s.pipeline
	p.begin(s.slot, len(rows), sdk.PhasePredict, 0)
	copy(s.slot.batch.Data.Values, windows)
	copy(s.slot.batch.Rows.Values, rows)
	if err := p.applyStages(ctx, s.slot); err != nil {
		return nil, err
	}
	classes, width := len(p.classes), p.judgedWidth()
	if err := p.score(ctx, s.slot.batch, s.logits.First(len(rows)*classes), s.embeddings.First(len(rows)*width)); err != nil {
		return nil, err
	}
	for i := range rows {
		p.calibrate(s.calibrated[i*(classes+1):], s.logits.Values[i*classes:][:classes], s.embeddings.Values[i*width:][:width])
	}
	return s.calibrated[:len(rows)*(classes+1)], nil
}

// Release releases the pipeline, and frees the buffers.
func (s *Scorer) Release() {
	s.pipeline.Release()
	s.scope.Free()
}
