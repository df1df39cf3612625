// Package train feeds batches through the feature steps to a model, loops over epochs, and checkpoints.
package train

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// Pipeline is a spec's feature steps and network, built for one window shape and head.
type Pipeline struct {
	Steps   []*host.Step
	Network *host.Network

	host *host.Host
	// window and features are the shapes before and after the steps.
	window, features sdk.Shape
	head             sdk.Head
	batch            int
}

// Build starts and builds the spec's features and model. A shape that does not fit is a [spec.Error].
// Release the pipeline when done.
func Build(ctx context.Context, h *host.Host, s *spec.Spec, window sdk.Shape, head sdk.Head) (*Pipeline, error) {
	p, err := BuildFeatures(ctx, h, s, window)
	if err != nil {
		return nil, err
	}
	p.head = head
	p.Network, err = h.BuildNetwork(ctx, s.Model.Use, sdk.ModelRequest{
		Input: p.features, Head: head, Batch: s.Train.Batch, Epochs: s.Train.Epochs, Seed: random.Seed(s.TrainSeed(), "model"),
	})
	if err == nil {
		err = checkModel(p.batch, p.Network.Description)
	}
	if err != nil {
		p.Release()
		return nil, s.Blame("model", err)
	}
	return p, nil
}

// BuildFeatures is Build without the model.
func BuildFeatures(ctx context.Context, h *host.Host, s *spec.Spec, window sdk.Shape) (*Pipeline, error) {
	if err := checkBatch(s.Train.Batch, window); err != nil {
		return nil, s.Blame("train.batch", err)
	}
	p := &Pipeline{host: h, window: window, features: window, batch: s.Train.Batch}
	for i, feature := range s.Features {
		step, err := h.BuildStep(ctx, feature.Use, p.features)
		if err != nil {
			p.Release()
			return nil, s.Blame(fmt.Sprintf("features[%d]", i), err)
		}
		p.Steps, p.features = append(p.Steps, step), step.Output
	}
	return p, nil
}

// Refit builds the steps anew for windows of another shape, and reports whether they then give what the
// network takes. If not, the pipeline stays as it was.
func (p *Pipeline) Refit(ctx context.Context, s *spec.Spec, window sdk.Shape) (bool, error) {
	if slices.Equal(window, p.window) {
		return true, nil
	}
	other, err := BuildFeatures(ctx, p.host, s, window)
	if _, refused := errors.AsType[*spec.Error](err); refused {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer other.Release()
	if !slices.Equal(other.features, p.features) {
		return false, nil
	}
	p.window, p.Steps, other.Steps = window, other.Steps, p.Steps
	return true, nil
}

// Release gives the pipeline's processes back to their host.
func (p *Pipeline) Release() {
	for _, step := range p.Steps {
		step.Release()
	}
	if p.Network != nil {
		p.Network.Release()
	}
}
