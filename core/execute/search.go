package execute

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/search"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/train"
)

// searched is all that one search adds to the output folder.
type searched struct {
	search     results.Search
	provenance results.SearchProvenance
	// winner is nil if every trial diverged.
	winner *spec.Spec
}

// searcher is the [search.Trainer] of one search. It hands no test window to any trial.
type searcher struct {
	*session
	plan *searchPlan
	name string
	// draws and trials are by trial. Only one goroutine at a time works on a trial.
	draws  []drawn
	trials []results.Trial

	mutex        sync.Mutex
	epochSeconds float64
}

func (x *session) runSearch(ctx context.Context, plan *searchPlan, place results.Place) (*searched, error) {
	started, count := time.Now(), plan.schedule.Trials()
	s := &searcher{session: x, plan: plan, name: cmp.Or(place.String(), "search"), draws: make([]drawn, count), trials: make([]results.Trial, count)}
	trials, winner, err := plan.schedule.Run(ctx, s, x.jobs)
	if err != nil {
		return nil, err
	}
	o := &searched{search: results.Search{Place: place, Method: plan.spec.Search.Method, Split: plan.data.Split, Simulated: plan.data.Simulated(), Trials: s.trials}}
	if winner != nil {
		// The winner is the network as it was judged, even if that was before the last rung.
		best := s.draws[winner.Number]
		o.search.Winner, o.search.Layers = &winner.Number, best.outline.stages
		epochs := spec.Path{"train", "epochs"}
		o.winner, err = x.Checker.CheckWith(best.spec.Document, spec.Change{Path: epochs, Value: int64(winner.Epochs), From: epochs})
	}
	for _, trial := range trials {
		s.trials[trial.Number].Bracket = trial.Bracket
		if trial != winner && err == nil {
			err = s.Drop(ctx, trial.Number)
		}
	}
	o.provenance = results.SearchProvenance{Seconds: time.Since(started).Seconds(), EpochSeconds: s.epochSeconds}
	return o, err
}

func (s *searcher) Evaluate(ctx context.Context, number, from, to int) (loss float64, err error) {
	trial, d := &s.trials[number], &s.draws[number]
	if from == 0 {
		err := s.seated(ctx, func() (err error) {
			*d, err = s.draw(ctx, s.plan, number)
			return err
		})
		if err != nil {
			return 0, err
		}
		*trial = results.Trial{Trial: number, Values: s.plan.space.Values(d.spec), Parameters: d.outline.Parameters(), Redraws: d.redraws}
	}
	evaluate := func(t *train.Trainer) error {
		d.checkpoint = t.Key()
		fresh := false
		at, err := s.fit(ctx, t, to, s.plan.data.trainingWindows(to-from), func(epoch int, _ results.Epoch, _ float64) {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			fresh, s.epochSeconds = true, s.epochSeconds+t.State.EpochSeconds[epoch-1]
		})
		if err != nil {
			return fmt.Errorf("trial %d: %w", number, err)
		}
		rung, summary := results.Rung{Budget: to, Epochs: at.Epochs}, "diverged"
		if loss = search.Diverged; !at.Diverged {
			rung.Validation = t.State.Epochs[at.Kept-1].Validation
			loss, summary = rung.Validation.Loss, fmt.Sprintf("validation loss %.4f, accuracy %.3f", rung.Validation.Loss, rung.Validation.Accuracy)
		}
		if trial.Rungs = append(trial.Rungs, rung); fresh || s.remote != nil {
			s.Progress.Printf("%s: trial %d, epoch %d/%d, %s, %s", s.name, number, at.Epochs, to, summary, s.task.Left())
		}
		return nil
	}
	err = s.anywhere(ctx, d.spec, to, nil, func() error { return s.withTrainer(ctx, d.spec, s.plan.data, evaluate) })
	return loss, err
}

func (s *searcher) Drop(ctx context.Context, number int) error {
	return train.Drop(ctx, s.cache, s.draws[number].checkpoint)
}
