package nn

import (
	"fmt"
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// Layer is the plan of one layer: a [Conv] or a [Dense].
type Layer interface {
	// inputLength is the fewest time steps that give an output of this many.
	inputLength(output int) int
	build(at site) layer
}

// layer is a built layer. Its arrays hold a whole batch, window by window. It owns those that it
// returns, and they last until its next call.
type layer interface {
	// describe leaves the parameter count to the caller.
	describe() sdk.Layer
	parameters() []*parameter
	// statistics lists what a checkpoint needs besides the parameters.
	statistics() []*array
	forward(p *pass, x []float32) (y []float32)
	// backward follows a training forward on the same x, and sets each parameter's gradient.
	// It may overwrite dy. It returns nil unless wantDx.
	backward(p *pass, x, dy []float32, wantDx bool) (dx []float32)
}

// array is a named part of a checkpoint.
type array struct {
	name   string
	shape  sdk.Shape
	values []float32
}

// parameter is a trained array.
type parameter struct {
	*array
	gradient     []float32
	mean, square []float32 // the optimiser's running means of the gradient and of its square
}

// site is a layer's place in its network.
type site struct {
	index    int
	input    sdk.Shape
	seed     uint64
	previous layer // nil at the first layer
}

func (s site) array(name string, value float32, shape ...int) *array {
	size := sdk.Shape(shape).Size()
	return &array{fmt.Sprintf("%d.%s", s.index, name), shape, slices.Repeat([]float32{value}, size)}
}

// constant returns a parameter that starts with one value throughout.
func (s site) constant(name string, value float32, shape ...int) *parameter {
	a := s.array(name, value, shape...)
	size := len(a.values)
	return &parameter{a, make([]float32, size), make([]float32, size), make([]float32, size)}
}

// uniform returns a parameter drawn evenly within 1/sqrt(fanIn) of 0, which is PyTorch's default for
// weights and biases alike.
func (s site) uniform(name string, fanIn int, shape ...int) *parameter {
	p := s.constant(name, 0, shape...)
	stream, bound := random.Seed(s.seed, name, s.index), 1/math.Sqrt(float64(fanIn))
	for i := range p.values {
		bits := int32(random.At(stream, uint64(i)) >> 40)
		p.values[i] = float32((float64(bits)/(1<<23) - 1) * bound)
	}
	return p
}

// Activation is the function that follows a layer's bias.
type Activation string

// The activations.
const (
	Linear Activation = ""
	ReLU   Activation = "relu"
)

// floor is the activation in the terms of kernel's Rectify.
func (a Activation) floor() float32 {
	if a == ReLU {
		return 0
	}
	return float32(math.Inf(-1))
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
