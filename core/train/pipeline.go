// Package train feeds batches through the feature steps to a model, loops over epochs, and checkpoints.
package train

import (
	"context"
	"errors"
	"slices"

	"rf-exp.example/rf-exp.git/core/calibrate"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// Pipeline is a spec's feature steps and network, built for one window shape and head.
type Pipeline struct {
	Network *host.Network
	// Calibration is that of the network's weights. The zero value changes no answer.
	Calibration calibrate.Calibration

	host    *host.Host
	stages  []stage
	window  sdk.Shape
	classes []string
	batch   int
}

// Build starts and builds the spec's features and model. A shape that does not fit is a [spec.Error].
// Release the pipeline when done.
func Build(ctx context.Context, h *host.Host, s *spec.Spec, window sdk.Shape, head sdk.Head, views []sdk.View) (*Pipeline, error) {
	p, err := BuildFeatures(ctx, h, s, window)
	if err != nil {
		return nil, err
	}
	p.classes = head.Classes
	p.Network, err = h.BuildNetwork(ctx, s.Model.Use, sdk.ModelRequest{
		Input: p.Output(), Head: head, Views: views, Batch: s.Train.Batch, Epochs: s.Train.Epochs, Seed: random.Seed(s.TrainSeed(), "model"),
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
	p := &Pipeline{host: h, window: window, batch: s.Train.Batch}
	if _, err := p.addChain(ctx, s, spec.Path{"features"}, s.Features, 0); err != nil {
		p.Release()
		return nil, err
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
	if !slices.Equal(other.Output(), p.Output()) {
		return false, nil
	}
	p.window, p.stages, other.stages = window, other.stages, p.stages
	return true, nil
}

// Release gives the pipeline's processes back to their host.
func (p *Pipeline) Release() {
	for _, step := range p.Steps() {
		step.Release()
	}
	if p.Network != nil {
		p.Network.Release()
	}
}
