package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/sdk"
)

// Trainer trains one network, from wherever its checkpoint stands.
type Trainer struct {
	Pipeline *Pipeline
	State    State

	spec       *spec.Spec
	data       *dataset.Data
	checkpoint *store.Checkpoint
	// loaded is the number of epochs behind the weights that the network holds.
	loaded int
}

// NewTrainer returns the trainer of a newly built pipeline. It takes up the checkpoint if that is sound.
func NewTrainer(s *spec.Spec, data *dataset.Data, pipeline *Pipeline, checkpoint *store.Checkpoint) *Trainer {
	t := &Trainer{Pipeline: pipeline, spec: s, data: data, checkpoint: checkpoint}
	if !checkpoint.Restore(&t.State) {
		t.State = State{}
	}
	return t
}

// Watcher hears how training goes.
type Watcher struct {
	// Batch is told of each batch that was trained on.
	Batch func(windows int)
	// Epoch is told of each epoch, counted from 1, once it is checkpointed.
	Epoch func(epoch int, record results.Epoch, windowsPerSecond float64)
}

// Standing is how the training stands within all the spec's epochs.
func (t *Trainer) Standing() Standing { return t.State.At(t.spec.Train, t.spec.Train.Epochs) }

func weightsAfter(epochs int) string { return "epoch-" + strconv.Itoa(epochs) }

// Weights gives the file of the weights that count.
func (t *Trainer) Weights() (path, sha256 string) {
	name := weightsAfter(t.Standing().Kept)
	return t.checkpoint.Path(name), t.checkpoint.Hash(name)
}

// load gives the network the weights that it had after some epochs.
func (t *Trainer) load(ctx context.Context, epochs int) error {
	if t.loaded == epochs {
		return nil
	}
	t.loaded = epochs
	return t.Pipeline.Network.Load(ctx, t.checkpoint.Path(weightsAfter(epochs)))
}

// Fit trains until its standing within a budget of epochs is settled, with a checkpoint after each epoch.
func (t *Trainer) Fit(ctx context.Context, budget int, watch Watcher) (Standing, error) {
	if at := t.State.At(t.spec.Train, budget); at.Settled {
		return at, nil
	}
	t.Revive()
	samples, err := t.data.Open(ctx, t.Pipeline.host)
	if err != nil {
		return Standing{}, err
	}
	defer samples.Close()
	err = t.load(ctx, len(t.State.Epochs))
	for err == nil && !t.State.At(t.spec.Train, budget).Settled {
		if err = t.runEpoch(ctx, samples, watch); errors.Is(err, ErrDiverged) {
			t.State.Diverged, t.State.Dropped = true, true
			err = t.checkpoint.Commit(t.State)
		}
	}
	return t.State.At(t.spec.Train, budget), err
}

func (t *Trainer) runEpoch(ctx context.Context, samples *dataset.Samples, watch Watcher) error {
	started, epoch := time.Now(), len(t.State.Epochs)
	pass := passOver(t.data, samples, dataset.Train, t.spec.TrainSeed())
	if pass.Epoch = epoch; t.spec.Train.Shuffle {
		pass.Windows = t.data.Shuffled(t.spec.TrainSeed(), epoch)
	}
	loss, err := t.Pipeline.learn(ctx, pass, watch.Batch)
	if err != nil {
		return err
	}
	trainSeconds := time.Since(started).Seconds()

	record, end := results.Epoch{TrainLoss: loss}, sdk.EpochRequest{Epoch: epoch, ValidationLoss: math.NaN()}
	if t.data.Count(dataset.Validation) > 0 {
		tally, err := t.Pipeline.validate(ctx, passOver(t.data, samples, dataset.Validation, t.spec.TrainSeed()))
		if err != nil {
			return err
		}
		record.Validation = &results.Validation{Loss: tally.Loss(), Accuracy: tally.Scores().Accuracy}
		end.ValidationLoss = tally.Loss()
	}
	if err := t.Pipeline.Network.EndEpoch(ctx, end); err != nil {
		return err
	}
	t.State.Epochs = append(t.State.Epochs, record)
	t.State.TrainSeconds += trainSeconds
	t.State.EpochSeconds = append(t.State.EpochSeconds, time.Since(started).Seconds())
	if err := t.save(ctx); err != nil {
		return fmt.Errorf("writing the checkpoint: %w", err)
	}
	watch.Epoch(epoch+1, record, float64(len(pass.Windows))/trainSeconds)
	return nil
}

func (t *Trainer) save(ctx context.Context) error {
	t.loaded = len(t.State.Epochs)
	metadata := map[string]string{"classes": spec.Show(t.data.Head.Classes), "simulated": strconv.FormatBool(t.data.Simulated())}
	if err := t.Pipeline.Network.Save(ctx, t.checkpoint.Path(weightsAfter(t.loaded)), metadata); err != nil {
		return err
	}
	return t.commit()
}

// commit keeps the weights that count and, if training may go on, the latest.
func (t *Trainer) commit() error {
	at := t.Standing()
	files := []string{weightsAfter(at.Kept)}
	if !at.Settled {
		files = append(files, weightsAfter(at.Epochs))
	}
	return t.checkpoint.Commit(t.State, slices.Compact(files)...)
}

// Key identifies the trainer's checkpoint.
func (t *Trainer) Key() string { return t.checkpoint.Key() }

// Drop frees the disk that a checkpoint's weights take, and keeps its losses. One that was tested keeps both.
func Drop(ctx context.Context, cache *store.Cache, key string) error {
	checkpoint, err := cache.OpenCheckpoint(ctx, key, func() {})
	if err != nil {
		return err
	}
	defer checkpoint.Close()
	var state State
	if !checkpoint.State(&state) || state.Dropped || len(state.Tests) > 0 {
		return nil
	}
	state.Dropped = true
	return checkpoint.Commit(state)
}

// Revive forgets a training whose weights were dropped, so that Fit makes them again.
func (t *Trainer) Revive() {
	if t.State.Dropped && !t.State.Diverged {
		t.State = State{}
	}
}
