package execute

import (
	"context"
	"fmt"

	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/train"
)

// session is a plan under way.
type session struct {
	*Plan
	// seats has room for one token for each job.
	seats chan struct{}
	// task counts the windows that the whole study trains on.
	task *progress.Task
}

// withTrainer waits for a seat, starts a spec's plugins, opens its checkpoint, and lends them to work.
func (x *session) withTrainer(ctx context.Context, s *spec.Spec, d *data, work func(*train.Trainer) error) error {
	select {
	case x.seats <- struct{}{}:
		defer func() { <-x.seats }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	pipeline, err := train.Build(ctx, x.Host, s, d.Shape, d.Head)
	if err != nil {
		return err
	}
	defer pipeline.Release()
	key, err := x.runKey(ctx, s, d, pipeline)
	if err != nil {
		return err
	}
	checkpoint, err := x.cache.OpenCheckpoint(ctx, key, func() { x.Progress.Printf("Waiting for another run of the same training") })
	if err != nil {
		return fmt.Errorf("opening the checkpoint: %w", err)
	}
	defer checkpoint.Close()
	return work(train.NewTrainer(s, d.Data, pipeline, checkpoint))
}

// fit trains up to a budget, and accounts on the study's task for the epochs that were planned for it.
func (x *session) fit(ctx context.Context, t *train.Trainer, budget int, planned int64, onEpoch func(int, results.Epoch, float64)) (train.Standing, error) {
	defer func() { x.task.Skip(planned) }()
	return t.Fit(ctx, budget, train.Watcher{Epoch: onEpoch, Batch: func(windows int) {
		planned -= int64(windows)
		x.task.Add(int64(windows))
	}})
}
