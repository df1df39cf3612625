package conform

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

var model = kind{exercise: exerciseModel, build: buildModel, shortBatch: shortModelBatches, saveAndLoad: saveAndLoad}

var head = sdk.Head{Name: "protocol", Classes: []string{"4G", "5G NR", "802.11a"}}

// epochs is the length of a training, which is saved and resumed in the middle.
const epochs = 2

// network is a model that a trial has built. Its methods check and note the model's answers.
type network struct {
	*host.Network
	t *trial
}

func (t *trial) network(batch int) (network, error) {
	built, err := t.BuildNetwork(t.ctx, t.use, sdk.ModelRequest{Input: t.Input, Head: head, Batch: batch, Epochs: epochs, Seed: seed})
	return network{built, t}, err
}

// targets returns the classes of n windows, from window number first on.
func (t *trial) targets(first, n int) host.Buffer[int32] {
	targets := make([]int32, n)
	for i := range targets {
		targets[i] = int32((first + i) % len(head.Classes))
	}
	return shared(t, targets)
}

func (n network) train(epoch, first, windows int) error {
	batch := n.t.batch(sdk.PhaseTrain, first, windows)
	batch.Epoch = epoch
	return leaving(batch, func() error {
		loss, err := n.Train(n.t.ctx, batch, n.t.targets(first, windows))
		if err == nil && (math.IsNaN(loss) || math.IsInf(loss, 0)) {
			return fmt.Errorf("its loss on a batch of finite windows is %v", loss)
		}
		n.t.note("the training loss", loss)
		return err
	})
}

func (n network) predict(batch host.Batch) ([]float32, error) {
	scores := n.t.blank(len(batch.Rows.Values) * len(head.Classes))
	if err := leaving(batch, func() error { return n.Predict(n.t.ctx, batch, scores) }); err != nil {
		return nil, err
	}
	return slices.Clone(scores.Values), checkFilled("a window's scores", scores.Values, sdk.Shape{len(head.Classes)})
}

// score predicts windows that are never trained on.
func (n network) score() ([]float32, error) {
	return n.predict(n.t.batch(sdk.PhaseValidation, 2*fullBatch, fullBatch))
}

func (n network) runEpoch(epoch int) error {
	for _, first := range []int{0, fullBatch} {
		if err := n.train(epoch, first, fullBatch); err != nil {
			return err
		}
	}
	scores, err := n.score()
	if err != nil {
		return err
	}
	n.t.note("the scores", scores)
	return n.EndEpoch(n.t.ctx, sdk.EpochRequest{Epoch: epoch, ValidationLoss: 1})
}

// checkEmbedding demands any embedding that the description offers.
func (n network) checkEmbedding() error {
	if n.Embedding <= 0 {
		return nil
	}
	embeddings := n.t.blank(fullBatch * n.Embedding)
	if err := n.Embed(n.t.ctx, n.t.batch(sdk.PhasePredict, 0, fullBatch), n.t.blank(fullBatch*len(head.Classes)), embeddings); err != nil {
		return err
	}
	n.t.note("the embeddings", slices.Clone(embeddings.Values))
	return checkFilled("a window's embedding", embeddings.Values, sdk.Shape{n.Embedding})
}

func buildModel(t *trial) (func(context.Context) error, error) {
	n, err := t.network(fullBatch)
	batch, targets := t.batch(sdk.PhaseTrain, 0, fullBatch), t.targets(0, fullBatch)
	return func(ctx context.Context) error {
		_, err := n.Train(ctx, batch, targets)
		return err
	}, err
}

func exerciseModel(t *trial) error {
	n, err := t.network(fullBatch)
	if err != nil {
		return err
	}
	defer n.Release()
	t.kernelPath = n.KernelPath
	t.note("the layers", n.Layers)
	if err := n.runEpoch(0); err != nil {
		return err
	}
	return n.checkEmbedding()
}

func shortModelBatches(t *trial) error {
	n, err := t.network(fullBatch)
	if err != nil {
		return err
	}
	for _, windows := range slices.Concat([]int{fullBatch}, shortBatches, []int{fullBatch}) {
		if err := n.train(0, 0, windows); err != nil {
			return fmt.Errorf("training on a batch of %d, when built for up to %d: %w", windows, fullBatch, err)
		}
	}
	return checkShortBatches(t, sdk.PhaseTest, n.predict)
}

// saveAndLoad takes a saved network each way that the runner does: it goes back to it, as after early
// stopping; resumes it in a new process; and predicts with it in larger batches.
func saveAndLoad(t *trial) error {
	n, err := t.network(fullBatch)
	if err != nil {
		return err
	}
	saved, err := n.trainAndSave(filepath.Join(t.dir, "weights"))
	if err != nil {
		return err
	}
	if err := saved.restore(n, "after more training"); err != nil {
		return err
	}
	return t.try(t.ctx, 1, func(t *trial) error {
		n, err := t.network(fullBatch)
		if err != nil {
			return err
		}
		if err := saved.restore(n, "in a new process"); err != nil {
			return err
		}
		if err := n.runEpoch(1); err != nil {
			return err
		}
		if what := saved.sequel.differs(t.record); what != "" {
			return fmt.Errorf("a resumed training differs from an unbroken one in %s; save the optimiser's state and the position of any random stream, and change neither in Predict", what)
		}
		n.Release()
		if n, err = t.network(2 * fullBatch); err != nil {
			return err
		}
		return saved.restore(n, "into a network built for larger batches")
	})
}

// checkpoint is a saved network, with its scores and the answers of the epoch that followed.
type checkpoint struct {
	file   string
	scores []float32
	sequel record
}

func (n network) trainAndSave(file string) (saved checkpoint, err error) {
	if err := n.runEpoch(0); err != nil {
		return saved, err
	}
	if saved.scores, err = n.score(); err != nil {
		return saved, err
	}
	if err := n.Save(n.t.ctx, file, map[string]string{"classes": spec.Show(head.Classes), "simulated": "true"}); err != nil {
		return saved, err
	}
	n.t.record = record{}
	err = n.runEpoch(1)
	saved.file, saved.sequel = file, n.t.record
	return saved, err
}

func (c checkpoint) restore(n network, when string) error {
	if err := n.Load(n.t.ctx, c.file); err != nil {
		return fmt.Errorf("loading %s: %w", when, err)
	}
	scores, err := n.score()
	if err == nil && !near(scores, c.scores) {
		return fmt.Errorf("loaded %s, it gives other scores than when it was saved; Load must restore all that Predict uses", when)
	}
	return err
}
