// Package baselinecnn is the hand-designed network of "Automatic Machine Learning for Multi-Receiver CNN
// Technology Classifiers" (arXiv 2204.13819, section 4 and Table 1).
package baselinecnn

import (
	"context"
	_ "embed"

	"rf-exp.example/rf-exp.git/plugins/models/cnn"
	"rf-exp.example/rf-exp.git/plugins/models/internal/nn"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the baseline-cnn model.
var Plugin = sdk.Plugin{
	Name:    "baseline-cnn",
	Summary: "One I/Q convolution and one hidden dense layer: the baseline of arXiv 2204.13819",
	Schema:  schema,
	Model:   model{},
}

type config struct {
	nn.Optimizer
	Filters int `json:"filters"`
	Size    int `json:"size"`
	Pool    int `json:"pool"`
	Units   int `json:"units"`
}

type model struct{}

func (model) Build(_ context.Context, req sdk.ModelRequest) (sdk.Network, error) {
	var c config
	if err := req.Config.Decode(&c); err != nil {
		return nil, err
	}
	return cnn.Config{Optimizer: c.Optimizer, Convention: "keras", Layers: []cnn.Layer{
		{IQConv: &cnn.Conv{Filters: c.Filters, Size: c.Size, Activation: nn.ReLU, Pool: c.Pool, PoolPath: "pool"}},
		{Dense: &nn.Dense{Units: c.Units, Activation: nn.ReLU}},
	}}.Build(req)
}
