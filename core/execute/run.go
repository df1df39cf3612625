package execute

import (
	"context"
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/core/calibrate"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/sdk"
)

// scored is all that one run adds to the output folder.
type scored struct {
	run        results.Run
	provenance results.RunProvenance
	details    runDetails
	model      results.Model
	weights    string // a path in the cache
	// files holds what else the model needs, by its name in the model's folder.
	files map[string]store.File
}

// runOne trains the model of s, or takes it from the cache, and scores it on r's test sets.
func (x *session) runOne(ctx context.Context, r *run, s *spec.Spec) (o scored, err error) {
	d := r.data
	paper, notes, err := d.published(s)
	if err != nil {
		return o, err
	}
	err = x.withTrainer(ctx, s, d, func(t *train.Trainer) error {
		t.Revive()
		cached := len(t.State.Epochs)
		at, err := x.fitRun(ctx, t, r, s)
		if err != nil {
			return err
		}
		network, counts := t.Pipeline.Network, d.windowCounts()
		o = scored{
			run: results.Run{
				Place: r.place, Spec: s.Portable, Model: s.Model.Name, Parameters: network.Parameters(), Simulated: d.Simulated(), DataSHA256: d.corpus.digest,
				Split: d.Split, Windows: counts, Notes: slices.Concat(d.Notes, notes), Epochs: t.State.Epochs, KeptEpoch: at.Kept, Published: paper,
			},
			provenance: results.RunProvenance{
				Spec: s.Resolved, KernelPath: network.KernelPath, CachedEpochs: cached,
				TrainSeconds: t.State.TrainSeconds, TrainWindows: at.Epochs * counts.Train, EpochSeconds: t.State.EpochSeconds,
			},
		}
		if o.provenance.Plugins, err = x.identifyPlugins(ctx, s, d, t.Pipeline); err != nil {
			return err
		}
		o.model, o.files = d.model(s, o.provenance.Plugins)
		o.weights, o.model.WeightsSHA256 = t.Weights()
		if err := test(ctx, t, r, &o); err != nil {
			return err
		}
		if o.model.Calibration = *t.State.Calibration; counts.Validation < calibrate.FewestWindows {
			x.Progress.Once("With under %d validation windows, confidences are not calibrated, and no answer is %q.", calibrate.FewestWindows, sdk.Unknown)
		}
		return x.examine(ctx, t, r, &o)
	})
	return o, err
}

// fitRun trains to the end, with a line of progress for each epoch.
func (x *session) fitRun(ctx context.Context, t *train.Trainer, r *run, s *spec.Spec) (train.Standing, error) {
	name := s.Model.Name
	if place := r.place.String(); place != "" {
		name += " (" + place + ")"
	}
	switch before := t.Standing(); {
	case x.remote != nil: // All that a node has trained comes from the cache.
	case before.Settled && !before.Diverged:
		x.Progress.Printf("%s: already trained; taken from the cache", name)
	case !before.Settled && before.Epochs > 0:
		x.Progress.Printf("%s: resuming after epoch %d", name, before.Epochs)
	}
	at, err := x.fit(ctx, t, s.Train.Epochs, r.data.trainingWindows(r.spec.Train.Epochs), func(epoch int, record results.Epoch, windowsPerSecond float64) {
		summary := fmt.Sprintf("loss %.4f", record.TrainLoss)
		if v := record.Validation; v != nil {
			summary += fmt.Sprintf(", validation loss %.4f, accuracy %.3f", v.Loss, v.Accuracy)
		}
		x.Progress.Printf("%s: epoch %d/%d, %s, %.0f windows/s, %s", name, epoch, s.Train.Epochs, summary, windowsPerSecond, x.task.Left())
	})
	if err == nil && at.Diverged {
		err = fmt.Errorf("%s: in epoch %d %w", t.Pipeline.Network.Entry(), at.Epochs+1, train.ErrDiverged)
	}
	return at, err
}

// test adds the scores on r's own test set, and on its further ones, to o.
func test(ctx context.Context, t *train.Trainer, r *run, o *scored) error {
	own, err := t.Test(ctx, r.data.Data, r.data.corpus.digest)
	if err != nil {
		return err
	}
	o.run.Test, o.details.Right = own.Test, own.Right
	for _, further := range r.tests {
		scores, err := t.Test(ctx, further.Data, further.corpus.digest)
		if err != nil {
			return fmt.Errorf("testing on %s: %w", spec.Describe(further.settings), err)
		}
		o.run.Tests = append(o.run.Tests, further.result(scores.Test))
	}
	return nil
}

func (f furtherTest) result(test results.Test) results.FurtherTest {
	return results.FurtherTest{Settings: f.settings, Simulated: f.Simulated(), DataSHA256: f.corpus.digest, Notes: f.Notes, Test: test}
}
