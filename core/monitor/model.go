package monitor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/sdk"
)

const (
	// scoreTimeout is the time after which a plugin counts as hung.
	scoreTimeout = 2 * time.Minute
	// mostRestarts is how often the plugins are started again for one batch before the fault counts as lasting.
	mostRestarts = 8
)

// Model is a trained model, fitted to an input.
type Model struct {
	Classes []string
	// Labels is needed only with a policy.
	Labels    []sdk.Labels
	Simulated bool
	Cutter    *dataset.Cutter
	// Batch is the most windows that a scorer takes at once.
	Batch int
	// Start starts the model's plugins, at first and after one has died.
	Start func(ctx context.Context) (Scorer, error)
}

// Scorer is a [train.Scorer].
type Scorer interface {
	Score(ctx context.Context, windows []float32, rows []sdk.Row) ([]float32, error)
	Release()
}

// score scores a batch. If a plugin fails, it starts them again, so that no window is lost.
func (s *session) score(ctx context.Context, windows []float32, rows []sdk.Row) ([]float32, error) {
	logits, err := s.tryScore(ctx, windows, rows)
	if errors.Is(err, train.ErrDiverged) {
		return nil, errors.New("the model's scores are NaN or infinite; check the input's format")
	} else if err == nil {
		return logits, nil
	}
	lost := time.Now()
	s.notice("Outage: %v", err)
	for restart := range mostRestarts {
		s.releaseScorer()
		if sleep(s.interrupt, firstPause<<restart/4) != nil {
			break
		}
		if logits, err = s.tryScore(ctx, windows, rows); err == nil {
			s.notice("Outage over: the model is back after %s", time.Since(lost).Round(time.Millisecond))
			return logits, nil
		}
	}
	return nil, fmt.Errorf("restarting the model did not help: %w", err)
}

func (s *session) tryScore(ctx context.Context, windows []float32, rows []sdk.Row) ([]float32, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, scoreTimeout, fmt.Errorf("the model or a feature did not answer within %s", scoreTimeout))
	defer cancel()
	if s.scorer == nil {
		scorer, err := s.Model.Start(ctx)
		if err != nil {
			return nil, err
		}
		s.scorer = scorer
	}
	return s.scorer.Score(ctx, windows, rows)
}

func (s *session) releaseScorer() {
	if s.scorer != nil {
		s.scorer.Release()
		s.scorer = nil
	}
}
