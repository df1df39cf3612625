// Package hypercnn is the family of networks that "Automatic Machine Learning for Multi-Receiver CNN
// Technology Classifiers" searches (arXiv 2204.13819, section 4.2 and Table 2).
package hypercnn

import (
	"context"
	_ "embed"
	"fmt"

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
	Activation nn.Activation `json:"activation"`
	Blocks     []block       `json:"blocks"`
	Dense      []dense       `json:"dense"`
}

type block struct {
	Filters int     `json:"filters"`
	Size    int     `json:"size"`
	Dropout float32 `json:"dropout"`
	Pool    int     `json:"pool"`
	Stride  int     `json:"stride"`
}

type dense struct {
	Units   int     `json:"units"`
	Dropout float32 `json:"dropout"`
}

type model struct{}

func (model) Build(_ context.Context, req sdk.ModelRequest) (sdk.Network, error) {
	var c config
	if err := req.Config.Decode(&c); err != nil {
		return nil, err
	}
	var layers []nn.Layer
	for i, b := range c.Blocks {
		layers = append(layers, nn.IQConv{
			Filters: b.Filters, Taps: b.Size, Activation: c.Activation, Dropout: b.Dropout,
			Pool: b.Pool, Stride: b.Stride, PoolPath: fmt.Sprintf("blocks[%d].pool", i),
		})
	}
	for _, d := range c.Dense {
		layers = append(layers, nn.Dense{Units: d.Units, Activation: c.Activation, Dropout: d.Dropout})
	}
	return nn.New(req, nn.Keras, c.Optimizer, append(layers, nn.Dense{Units: len(req.Head.Classes)})...)
}
