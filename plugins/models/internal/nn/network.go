// Package nn turns a list of layers into an [sdk.Network]. Start at [New].
//
// gorgonia holds the graph and differentiates it. Each layer is one op over package kernel. Work is
// cut into chunks by shape alone and summed in chunk order, so results are the same bytes on any
// number of cores.
package nn

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

type network struct {
	input           sdk.Shape
	classes, epochs int
	layers          []layer
	parameters      []*parameter
	description     sdk.Description
	statistics      []*array
	optimizer       Optimizer
	convention      Convention
	allocated       bool
	pass            pass
	graphs          map[int]*graph // by the batch's row count, since a graph's shapes are fixed
}

// New builds a classifier that is trained on the cross-entropy of the last layer's outputs. The
// input's first axis is time. It allocates no weights: those wait for the network's first use.
func New(req sdk.ModelRequest, convention Convention, optimizer Optimizer, layers ...Layer) (sdk.Network, error) {
	kernels, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	if len(req.Input) == 0 || slices.Min(req.Input) < 1 || len(req.Head.Classes) == 0 {
		return nil, sdk.ConfigErrorf("", "cannot build a network for windows of shape [%v] and %d classes",
			req.Input, len(req.Head.Classes))
	}
	if _, known := moments[optimizer.Method]; !known {
		return nil, sdk.ConfigErrorf("optimizer", "%q is not one of adam, rmsprop and sgd", optimizer.Method)
	}
	shortest := 1
	for _, l := range slices.Backward(layers) {
		shortest = l.inputLength(shortest)
	}
	if req.Input[0] < shortest {
		return nil, sdk.ConfigErrorf("",
			"a window of %d samples is too short for this model: raise windows.length so that at least %d reach it",
			req.Input[0], shortest)
	}

	n := &network{
		input: req.Input, classes: len(req.Head.Classes), epochs: req.Epochs, convention: convention, optimizer: optimizer,
		graphs:      map[int]*graph{},
		description: sdk.Description{KernelPath: kernels.Name},
		pass:        pass{Set: kernels, seed: req.Seed, version: 1},
	}
	shape := req.Input
	var built layer
	for i, l := range layers {
		built, err = l.build(site{index: i, input: shape, seed: req.Seed, convention: convention, previous: built})
		if err != nil {
			return nil, err
		}
		summary := built.describe()
		for _, p := range built.parameters() {
			summary.Parameters += p.shape.Size()
			p.moments = make([][]float32, len(moments[optimizer.Method]))
		}
		n.layers = append(n.layers, built)
		n.parameters = append(n.parameters, built.parameters()...)
		n.statistics = append(n.statistics, built.statistics()...)
		n.description.Layers = append(n.description.Layers, summary)
		n.description.Embedding, shape = shape.Size(), summary.Output
	}
	if shape.Size() != n.classes {
		return nil, fmt.Errorf("the last layer gives %v scores for %d classes", shape, n.classes)
	}
	n.description.SecondsPerWindow, n.description.SavedBytes = n.secondsPerWindow(req.Batch), n.savedBytes()
	return n, nil
}

// allocate gives the arrays their memory on first use, and their first values if initialise is set.
func (n *network) allocate(initialise bool) {
	if n.allocated {
		return
	}
	n.allocated = true
	runtime.GC() // So that this network takes the memory of any that it replaced.
	for _, p := range n.parameters {
		p.allocate(&n.pass, initialise)
		p.gradient = make([]float32, len(p.values))
		for i := range p.moments {
			p.moments[i] = make([]float32, len(p.values))
		}
	}
	for _, a := range n.statistics {
		a.allocate(&n.pass, initialise)
	}
}

func (n *network) Describe() sdk.Description { return n.description }

func (n *network) EndEpoch(context.Context, sdk.EpochRequest) error { return nil }

func (n *network) Train(ctx context.Context, req sdk.TrainRequest) (float64, error) {
	if err := n.begin(ctx, req.Batch); err != nil {
		return 0, err
	}
	rows := n.pass.rows
	unknown := func(target int32) bool { return target < 0 || int(target) >= n.classes }
	if len(req.Targets) != rows || slices.ContainsFunc(req.Targets, unknown) {
		return 0, fmt.Errorf("each of %d windows needs one target from 0 to %d", rows, n.classes-1)
	}
	n.pass.training, n.pass.targets = true, req.Targets

	if n.graphs[rows] == nil {
		layers := append(slices.Clip(n.layers), &crossEntropy{classes: n.classes})
		g, err := newGraph(&n.pass, n.input.Size(), layers)
		if err != nil {
			return 0, fmt.Errorf("building the graph: %w", err)
		}
		n.graphs[rows] = g
	}
	loss, err := n.graphs[rows].run(req.Batch.Data[:rows*n.input.Size()])
	if err != nil {
		return 0, err
	}
	n.pass.step++
	n.pass.version++
	n.optimizer.inEpoch(req.Batch.Epoch, n.epochs).update(&n.pass, n.convention, n.parameters)
	return loss, nil
}

func (n *network) Predict(ctx context.Context, req sdk.PredictRequest) error {
	if err := n.begin(ctx, req.Batch); err != nil {
		return err
	}
	if len(req.Scores) < n.pass.rows*n.classes {
		return fmt.Errorf("room for %d scores is too little for %d windows and %d classes",
			len(req.Scores), n.pass.rows, n.classes)
	}
	if wanted := n.pass.rows * n.description.Embedding; req.Embeddings != nil && len(req.Embeddings) < wanted {
		return fmt.Errorf("room for %d values is too little for the embeddings' %d", len(req.Embeddings), wanted)
	}
	x, last := req.Batch.Data[:n.pass.rows*n.input.Size()], len(n.layers)-1
	for _, l := range n.layers[:last] {
		x = l.forward(&n.pass, x)
	}
	copy(req.Embeddings, x)
	copy(req.Scores, n.layers[last].forward(&n.pass, x))
	return nil
}

// begin checks a batch, and starts a pass over it that does not train.
func (n *network) begin(ctx context.Context, batch sdk.Batch) error {
	rows := len(batch.Rows)
	if rows == 0 || !slices.Equal(batch.Shape, n.input) || len(batch.Data) < rows*n.input.Size() {
		return fmt.Errorf("a batch of %d windows of %v in %d values does not fit a network built for %v",
			rows, batch.Shape, len(batch.Data), n.input)
	}
	n.allocate(true)
	n.pass.rows, n.pass.training, n.pass.targets = rows, false, nil
	return ctx.Err()
}
