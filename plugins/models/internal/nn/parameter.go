package nn

import (
	"fmt"
	"math"

	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// array is a named part of a checkpoint. It has no values until its network's first use.
type array struct {
	name    string
	shape   sdk.Shape
	values  []float32
	initial func(i int) float32
}

// allocate makes room for the values, and gives them their first ones if initialise is set.
func (a *array) allocate(p *pass, initialise bool) {
	a.values = make([]float32, a.shape.Size())
	if initialise {
		p.each(len(a.values), 1<<16, func(_ *scratch, from, to int) {
			for i := from; i < to; i++ {
				a.values[i] = a.initial(i)
			}
		})
	}
}

// parameter is a trained array.
type parameter struct {
	*array
	gradient []float32
	moments  [][]float32 // the optimiser's running means
}

func (s site) array(name string, initial func(int) float32, shape ...int) *array {
	return &array{name: fmt.Sprintf("%d.%s", s.index, name), shape: shape, initial: initial}
}

func (s site) parameter(name string, initial func(int) float32, shape ...int) *parameter {
	return &parameter{array: s.array(name, initial, shape...)}
}

func constant(value float32) func(int) float32 { return func(int) float32 { return value } }

// uniform draws evenly within bound of 0.
func (s site) uniform(name string, bound float64) func(int) float32 {
	stream := random.Seed(s.seed, name, s.index)
	return func(i int) float32 {
		bits := int32(random.At(stream, uint64(i)) >> 40)
		return float32((float64(bits)/(1<<23) - 1) * bound)
	}
}

// weightAndBias returns the parameters of a layer whose weight has the shape {..., in, out}. PyTorch
// draws both within 1/sqrt(fan-in). Keras draws the weight within sqrt(6/(fan-in + fan-out)), after
// Glorot and Bengio (2010), and starts the bias at 0.
func (s site) weightAndBias(shape ...int) (weight, bias *parameter) {
	size, in, out := sdk.Shape(shape).Size(), shape[len(shape)-2], shape[len(shape)-1]
	fanIn, fanOut := float64(size/out), float64(size/in)
	if s.convention.glorot {
		return s.parameter("weight", s.uniform("weight", math.Sqrt(6/(fanIn+fanOut))), shape...),
			s.parameter("bias", constant(0), out)
	}
	bound := 1 / math.Sqrt(fanIn)
	return s.parameter("weight", s.uniform("weight", bound), shape...), s.parameter("bias", s.uniform("bias", bound), out)
}
