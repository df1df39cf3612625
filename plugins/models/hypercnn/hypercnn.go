// Package hypercnn is the family of networks that "Automatic Machine Learning for Multi-Receiver CNN
// Technology Classifiers" searches (arXiv 2204.13819, section 4.2 and Table 2).
package hypercnn

import (
	"context"
	_ "embed"
	"fmt"

	"rf-exp.example/rf-exp.git/plugins/models/cnn"
	"rf-exp.example/rf-exp.git/plugins/models/internal/nn"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the hyper-cnn model.
var Plugin = sdk.Plugin{
	Name:    "hyper-cnn",
	Summary: "Any stack of long I/Q convolutions and dense layers, as searched in arXiv 2204.13819",
	Schema:  schema,
	Model:   model{},
}

type config struct {
	nn.Optimizer
	Activation nn.Activation
	Blocks     []cnn.Conv
	Dense      []nn.Dense
}

type model struct{}

func (model) Build(_ context.Context, req sdk.ModelRequest) (sdk.Network, error) {
	var c config
	if err := req.Config.Decode(&c); err != nil {
		return nil, err
	}
	preset := cnn.Config{Optimizer: c.Optimizer, Convention: "keras"}
	for i, block := range c.Blocks {
		block.Activation, block.PoolPath = c.Activation, fmt.Sprintf("blocks[%d].pool", i)
		preset.Layers = append(preset.Layers, cnn.Layer{IQConv: &block})
	}
	for _, dense := range c.Dense {
		dense.Activation = c.Activation
		preset.Layers = append(preset.Layers, cnn.Layer{Dense: &dense})
	}
	return preset.Build(req)
}
