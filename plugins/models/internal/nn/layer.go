package nn

import (
	"fmt"

	"rf-exp.example/rf-exp.git/sdk"
)

// Layer is the plan of one layer: a [Conv], [IQConv], [Pad], [Residual], [GlobalPool], [Dense] or [Heads].
type Layer interface {
	// inputLength is the fewest time steps that give an output of this many.
	inputLength(output int) int
	// build must be quick, so it leaves all large arrays to their first use.
	build(at site) (layer, error)
}

// layer is a built layer. Its arrays hold a whole batch, window by window. It owns those that it
// returns, and they last until its next call.
type layer interface {
	// describe counts only how far the layer's parameters differ in number from the values that it stores.
	describe() sdk.Layer
	// cost is the time to train on one window, in multiply-adds of a matrix product.
	cost() int
	parameters() []*parameter
	// statistics lists what a checkpoint needs besides the parameters.
	statistics() []*array
	forward(p *pass, x []float32) (y []float32)
	// backward follows a training forward on the same x, and sets each parameter's gradient.
	// It may overwrite dy. It returns nil unless wantDx.
	backward(p *pass, x, dy []float32, wantDx bool) (dx []float32)
}

// fixed is part of each layer that has nothing to train or store.
type fixed struct{}

func (fixed) parameters() []*parameter { return nil }
func (fixed) statistics() []*array     { return nil }

// site is a layer's place in its network.
type site struct {
	index      int
	input      sdk.Shape
	seed       uint64
	convention Convention
	previous   layer // nil at the first layer
}

// label joins the steps of a layer's name, and leaves out those that are switched off.
func label(first string, activation Activation, middle string, dropout float32) string {
	if activation != Linear {
		first += ", " + string(activation)
	}
	first += middle
	if dropout > 0 {
		first += fmt.Sprintf(", dropout %g", dropout)
	}
	return first
}

func poolLabel(size, stride int) string {
	if size == stride {
		return fmt.Sprintf(", max-pool %d", size)
	}
	return fmt.Sprintf(", max-pool %d every %d", size, stride)
}
