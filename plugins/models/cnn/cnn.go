// Package cnn is the model whose layers are written in the spec. The papers' models are presets of it.
package cnn

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/plugins/models/internal/nn"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the cnn model.
var Plugin = sdk.Plugin{Name: "cnn", Summary: "Any stack of convolutions, residual blocks, pooling and dense layers", Schema: schema, Model: model{}}

type model struct{}

func (model) Build(_ context.Context, req sdk.ModelRequest) (sdk.Network, error) {
	var c Config
	if err := req.Config.Decode(&c); err != nil {
		return nil, err
	}
	return c.Build(req)
}

// Config mirrors schema.cue.
type Config struct {
	nn.Optimizer
	Convention string
	Layers     []Layer
	Heads      []string
	Towers     []int
}

// Layer has one of its fields set.
type Layer struct {
	Conv, IQConv *Conv
	Residual     *Conv
	GlobalPool   string
	Dense        *nn.Dense
}

// Conv holds the settings of each kind of convolution.
type Conv struct {
	Filters, Size, Pool, Stride int
	Activation                  nn.Activation
	Padding                     string
	Dropout                     float32
	// PoolPath is where a preset's spec sets the pool.
	PoolPath string `json:"-"`
}

// Build adds the last layer, and builds the network.
func (c Config) Build(req sdk.ModelRequest) (sdk.Network, error) {
	if err := c.checkTowers(req.Input); err != nil {
		return nil, err
	}
	var layers []nn.Layer
	inputs := c.Towers
	for i, l := range c.Layers {
		if len(inputs) > 0 {
			dense := *l.Dense
			dense.Towers = nn.Towers{Inputs: inputs, Units: slices.Repeat([]int{dense.Units}, len(inputs))}
			dense.Units *= len(inputs)
			l.Dense, inputs = &dense, dense.Towers.Units
		}
		planned, err := l.plan(fmt.Sprintf("layers[%d]", i))
		if err != nil {
			return nil, err
		}
		layers = append(layers, planned...)
	}
	last, err := c.lastLayer(req, inputs)
	if err != nil {
		return nil, err
	}
	return nn.New(req, map[string]nn.Convention{"pytorch": nn.PyTorch, "keras": nn.Keras}[c.Convention], c.Optimizer, append(layers, last)...)
}

func (c Config) checkTowers(input sdk.Shape) error {
	values := 0
	for _, count := range c.Towers {
		values += count
	}
	if len(c.Towers) > 0 && (len(c.Towers) != len(c.Heads) || values != input.Size() || slices.ContainsFunc(c.Layers, func(l Layer) bool { return l.Dense == nil })) {
		return sdk.ConfigErrorf("towers", "give one count for each of `heads`, so that they add up to the input's %d values, and use only dense layers", input.Size())
	}
	return nil
}

func (l Layer) plan(path string) (layers []nn.Layer, err error) {
	if c := l.Conv; c != nil {
		layers = append(layers, nn.Conv{Filters: c.Filters, Taps: c.Size, Activation: c.Activation, Pool: c.Pool, Stride: cmp.Or(c.Stride, c.Pool), Dropout: c.Dropout})
	}
	if c := l.IQConv; c != nil {
		layers = append(layers, nn.IQConv{
			Filters: c.Filters, Taps: c.Size, Activation: c.Activation, Pool: c.Pool, Stride: cmp.Or(c.Stride, c.Pool), Dropout: c.Dropout,
			PoolPath: cmp.Or(c.PoolPath, path+".iqConv.pool"),
		})
	}
	if c := l.Residual; c != nil {
		layers = append(layers, nn.Residual{Taps: c.Size, Dropout: c.Dropout})
	}
	if l.GlobalPool != "" {
		layers = append(layers, nn.GlobalPool{Max: l.GlobalPool == "max"})
	}
	if l.Dense != nil {
		layers = append(layers, *l.Dense)
	}
	if len(layers) != 1 {
		return nil, sdk.ConfigErrorf(path, "a layer has exactly one of conv, iqConv, residual, globalPool and dense; give each its own entry")
	}
	if l.Conv != nil && l.Conv.Padding == "same" {
		layers = []nn.Layer{nn.Pad{Taps: l.Conv.Size}, layers[0]}
	}
	return layers, nil
}

func (c Config) lastLayer(req sdk.ModelRequest, inputs []int) (nn.Layer, error) {
	if len(c.Heads) == 0 {
		return nn.Dense{Units: len(req.Head.Classes)}, nil
	}
	var names []string
	for _, view := range req.Views {
		names = append(names, view.Name)
	}
	heads := nn.Heads{Inputs: inputs}
	groups := make([]string, len(req.Head.Classes))
	for i, name := range c.Heads {
		at := slices.Index(names, name)
		if at < 0 {
			return nil, sdk.ConfigErrorf(fmt.Sprintf("heads[%d]", i), "the task has no view %q, as \"joint\" has protocol and transmitter; %s", name, words.Suggest(name, names))
		}
		heads.Views = append(heads.Views, req.Views[at])
		for class, group := range req.Views[at].Groups {
			groups[class] += fmt.Sprint(group, " ")
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(groups)))) < len(groups) {
		return nil, sdk.ConfigErrorf("heads", "these heads cannot tell all classes apart; name every view (%s)", strings.Join(names, ", "))
	}
	return heads, nil
}
