package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Diverged is the loss of a trial whose numbers stopped being finite. It loses to every other.
var Diverged = math.Inf(1)

// Trial is how far one configuration got.
type Trial struct {
	Number, Bracket int
	// Losses holds the validation loss at each rung that it reached.
	Losses []float64
	// Epochs is the budget of the last of those rungs.
	Epochs int
}

// Loss is the trial's latest.
func (t *Trial) Loss() float64 { return t.Losses[len(t.Losses)-1] }

func byLoss(a, b *Trial) int { return cmp.Or(cmp.Compare(a.Loss(), b.Loss()), a.Number-b.Number) }

// Trainer does a search's work. Its methods are called for several trials at once.
type Trainer interface {
	// Evaluate trains a trial on from one total of epochs to another, and returns its validation loss.
	Evaluate(ctx context.Context, trial, from, to int) (float64, error)
	// Drop says that a trial will not be trained again.
	Drop(ctx context.Context, trial int) error
}

// Run carries out the schedule with up to jobs brackets, and trials of each, at once. It returns every
// trial, and the one whose last loss is least, or nil if all diverged. Neither depends on jobs.
func (s Schedule) Run(ctx context.Context, trainer Trainer, jobs int) (trials []*Trial, winner *Trial, err error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for b, bracket := range s {
		var entrants []*Trial
		for range bracket[0].Trials {
			entrants = append(entrants, &Trial{Number: len(trials) + len(entrants), Bracket: b})
		}
		trials = append(trials, entrants...)
		group.Go(func() error { return bracket.run(ctx, trainer, entrants, jobs) })
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	if winner = slices.MinFunc(trials, byLoss); winner.Loss() == Diverged {
		winner = nil
	}
	return trials, winner, nil
}

func (b Bracket) run(ctx context.Context, trainer Trainer, alive []*Trial, jobs int) error {
	for i, rung := range b {
		group, rungCtx := errgroup.WithContext(ctx)
		group.SetLimit(jobs)
		for _, trial := range alive {
			group.Go(func() error {
				loss, err := trainer.Evaluate(rungCtx, trial.Number, trial.Epochs, rung.Epochs)
				trial.Losses, trial.Epochs = append(trial.Losses, loss), rung.Epochs
				return err
			})
		}
		if err := group.Wait(); err != nil || i == len(b)-1 {
			return err
		}
		slices.SortFunc(alive, byLoss)
		keep := 0
		for keep < min(len(alive), b[i+1].Trials) && alive[keep].Loss() != Diverged {
			keep++
		}
		for _, trial := range alive[keep:] {
			if err := trainer.Drop(ctx, trial.Number); err != nil {
				return err
			}
		}
		alive = alive[:keep]
	}
	return nil
}
