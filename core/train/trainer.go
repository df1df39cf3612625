package train

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/sdk"
)

// Trainer trains one network, from wherever its checkpoint stands.
type Trainer struct {
	// Name heads its progress lines.
	Name       string
	Spec       *spec.Spec
	Data       *dataset.Data
	Samples    *dataset.Samples
	Pipeline   *Pipeline
	Checkpoint *store.Checkpoint
	Progress   *progress.Reporter

	State State
	// loaded is the number of epochs behind the weights that the network holds.
	loaded int
}

// State is what a checkpoint holds besides the network's own file.
type State struct {
	Epochs       []results.Epoch
	TrainSeconds float64
	EpochSeconds []float64
}

func weightsAfter(epochs int) string { return "epoch-" + strconv.Itoa(epochs) }

// Restore takes up the checkpoint's state, if it has a sound one.
func (t *Trainer) Restore() {
	if !t.Checkpoint.Restore(&t.State) {
		t.State = State{}
	}
}

// Weights is the path of the trained network's file.
func (t *Trainer) Weights() string { return t.Checkpoint.Path(weightsAfter(len(t.State.Epochs))) }

// load gives the network the weights that it had after some epochs.
func (t *Trainer) load(ctx context.Context, epochs int) error {
	if t.loaded == epochs {
		return nil
	}
	t.loaded = epochs
	return t.Pipeline.Network.Load(ctx, t.Checkpoint.Path(weightsAfter(epochs)))
}

// Fit trains until the spec's last epoch, with a checkpoint after each.
func (t *Trainer) Fit(ctx context.Context) error {
	done, epochs := len(t.State.Epochs), t.Spec.Train.Epochs
	if done >= epochs {
		t.Progress.Printf("%s: already trained; taken from the cache", t.Name)
		return nil
	}
	if done > 0 {
		t.Progress.Printf("%s: resuming after epoch %d", t.Name, done)
	}
	if err := t.load(ctx, done); err != nil {
		return err
	}
	task := t.Progress.Start(t.Name+": training", int64(epochs-done)*int64(len(t.Data.Windows[dataset.Train])))
	defer task.End()
	for epoch := done; epoch < epochs; epoch++ {
		if err := t.runEpoch(ctx, epoch, task); err != nil {
			return fmt.Errorf("%s, epoch %d: %w", t.Name, epoch+1, err)
		}
	}
	return nil
}

func (t *Trainer) runEpoch(ctx context.Context, epoch int, task *progress.Task) error {
	started := time.Now()
	pass := t.pass(dataset.Train)
	pass.Windows, pass.Epoch = t.Data.Shuffled(t.Spec.Seed, epoch), epoch
	loss, err := t.Pipeline.learn(ctx, pass, task)
	if err != nil {
		return err
	}
	trainSeconds := time.Since(started).Seconds()

	record, end := results.Epoch{TrainLoss: loss}, sdk.EpochRequest{Epoch: epoch, ValidationLoss: math.NaN()}
	summary := fmt.Sprintf("loss %.4f", loss)
	if validation := t.pass(dataset.Validation); len(validation.Windows) > 0 {
		tally, err := t.Pipeline.tally(ctx, validation, nil)
		if err != nil {
			return err
		}
		record.Validation = &results.Validation{Loss: tally.Loss(), Accuracy: tally.Scores().Accuracy}
		end.ValidationLoss = tally.Loss()
		summary += fmt.Sprintf(", validation loss %.4f, accuracy %.3f", record.Validation.Loss, record.Validation.Accuracy)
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
	t.Progress.Printf("%s: epoch %d/%d, %s, %.0f windows/s, %s", t.Name, epoch+1, t.Spec.Train.Epochs, summary, float64(len(pass.Windows))/trainSeconds, task.Left())
	return nil
}

func (t *Trainer) save(ctx context.Context) error {
	t.loaded = len(t.State.Epochs)
	metadata := map[string]string{"classes": spec.Show(t.Data.Head.Classes), "simulated": strconv.FormatBool(t.Data.Simulated())}
	if err := t.Pipeline.Network.Save(ctx, t.Weights(), metadata); err != nil {
		return err
	}
	return t.Checkpoint.Commit(t.State, weightsAfter(t.loaded))
}

func (t *Trainer) pass(part dataset.Part) Pass {
	return Pass{Data: t.Data, Samples: t.Samples, Windows: t.Data.Windows[part], Phase: part.Phase(), Seed: t.Spec.Seed}
}

// Test scores the trained network on the test set.
func (t *Trainer) Test(ctx context.Context) (results.Test, error) {
	if err := t.load(ctx, len(t.State.Epochs)); err != nil {
		return results.Test{}, err
	}
	pass := t.pass(dataset.Test)
	task := t.Progress.Start(t.Name+": testing", int64(len(pass.Windows)))
	defer task.End()
	tally, err := t.Pipeline.tally(ctx, pass, task)
	if err != nil {
		return results.Test{}, fmt.Errorf("%s, testing: %w", t.Name, err)
	}
	test := results.Test{Scores: tally.Scores()}
	for _, view := range t.Data.Views {
		test.Views = append(test.Views, results.View{Name: view.Name, Scores: tally.View(view)})
	}
	return test, nil
}
