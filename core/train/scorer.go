package train

import (
	"context"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

// Scorer takes windows that belong to no data set, such as a radio's, through a pipeline.
type Scorer struct {
	pipeline *Pipeline
	scope    *host.Scope
	slot     *slot
	logits   host.Buffer[float32]
}

// NewScorer takes over the pipeline, which must not be refitted after. Release the scorer when done.
func (p *Pipeline) NewScorer() (*Scorer, error) {
	scope := p.host.NewScope()
	s := &Scorer{pipeline: p, scope: scope, slot: <-p.newSlots(scope, 1), logits: host.Alloc[float32](scope, p.batch*len(p.head.Classes))}
	if err := scope.Err(); err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

// Score returns a logit for each window and class, valid until the next call. The windows are one batch at most.
func (s *Scorer) Score(ctx context.Context, windows []float32, rows []sdk.Row) ([]float32, error) {
	p := s.pipeline
	p.begin(s.slot, len(rows), sdk.PhasePredict, 0)
	copy(s.slot.batch.Data.Values, windows)
	copy(s.slot.batch.Rows.Values, rows)
	if err := p.applySteps(ctx, s.slot); err != nil {
		return nil, err
	}
	logits := s.logits.First(len(rows) * len(p.head.Classes))
	if err := p.Network.Predict(ctx, s.slot.batch, logits); err != nil {
		return nil, err
	}
	if !dataset.Finite(logits.Values) {
		return nil, ErrDiverged
	}
	return logits.Values, nil
}

// Release releases the pipeline, and frees the buffers.
func (s *Scorer) Release() {
	s.pipeline.Release()
	s.scope.Free()
}
