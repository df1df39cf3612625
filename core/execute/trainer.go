package execute

import (
	"context"
	"errors"
	"fmt"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/train"
)

// session is a plan under way.
type session struct {
	*Plan
	// seats has room for one token for each pipeline that may be built here at once.
	seats chan struct{}
	// task counts the windows that the whole study trains on.
	task *progress.Task
	// remote is nil unless the training happens on a cluster.
	remote *remote
	// demanded is, on a cluster's node, the key that the runner expects the training to have.
	demanded string
}

func (p *Plan) newSession(seats int) *session {
	return &session{Plan: p, seats: make(chan struct{}, seats), task: p.Progress.Start("training", p.trainingWindows())}
}

// seated waits for a seat, and runs work.
func (x *session) seated(ctx context.Context, work func() error) error {
	select {
	case x.seats <- struct{}{}:
		defer func() { <-x.seats }()
		return work()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// withTrainer waits for a seat, starts a spec's plugins, opens its checkpoint, and lends them to work.
// If that needs arithmetic which belongs on the cluster, the error is an [unfinished].
func (x *session) withTrainer(ctx context.Context, s *spec.Spec, d *data, work func(*train.Trainer) error) error {
	return x.seated(ctx, func() error {
		pipeline, err := train.Build(ctx, x.Host, s, d.Shape, d.Head, d.Views)
		if err != nil {
			return err
		}
		defer pipeline.Release()
		if x.remote != nil {
			pipeline.Network.StandIn(x.remote.sites[siteName(s)])
		}
		key, err := x.runKey(ctx, s, d, pipeline)
		switch {
		case err != nil:
			return err
		case x.demanded != "" && key != x.demanded:
			return errOtherKey
		case x.remote != nil && x.remote.InFlight(key):
			return unfinished{key: key}
		}
		checkpoint, err := x.cache.OpenCheckpoint(ctx, key, func() { x.Progress.Printf("Waiting for another run of the same training") })
		if err != nil {
			return fmt.Errorf("opening the checkpoint: %w", err)
		}
		defer checkpoint.Close()
		for _, its := range append([]*data{d}, d.further...) {
			checkpoint.Inputs = append(checkpoint.Inputs, its.corpus.stamps)
		}
		t := train.NewTrainer(s, d.Data, pipeline, checkpoint)
		if err = work(t); errors.Is(err, host.ErrElsewhere) {
			return unfinished{key: key, epochs: len(t.State.Epochs)}
		}
		return err
	})
}

// fit trains up to a budget, and accounts on the study's task for the epochs that were planned for it.
func (x *session) fit(ctx context.Context, t *train.Trainer, budget int, planned int64, onEpoch func(int, results.Epoch, float64)) (train.Standing, error) {
	at, err := t.Fit(ctx, budget, train.Watcher{Epoch: onEpoch, Batch: func(windows int) {
		planned -= int64(windows)
		x.task.Add(int64(windows))
	}})
	if x.remote == nil {
		x.task.Skip(planned)
	} else if err == nil {
		x.task.Add(planned)
	}
	return at, err
}
