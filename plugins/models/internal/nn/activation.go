package nn

import (
	"math"
	"strings"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
)

// Activation is the function that follows a layer's bias.
type Activation string

// The activations.
const (
	Linear  Activation = ""
	ReLU    Activation = "relu"
	Tanh    Activation = "tanh"
	Sigmoid Activation = "sigmoid"
)

// UnmarshalText takes a spec's "none" for Linear.
func (a *Activation) UnmarshalText(text []byte) error {
	*a = Activation(strings.TrimSuffix(string(text), "none"))
	return nil
}

// floor is the activation's part in kernel's Rectify, which is all of it unless it is curved.
func (a Activation) floor() float32 {
	if a == ReLU {
		return 0
	}
	return float32(math.Inf(-1))
}

func (a Activation) curved() bool { return a == Tanh || a == Sigmoid }

func (a Activation) curve() kernel.Curve {
	switch a {
	case Tanh:
		return kernel.Tanh
	case Sigmoid:
		return kernel.Sigmoid
	default:
		return kernel.Curve{}
	}
}

// root is an input for which the activation gives 0.
func (a Activation) root() float32 {
	if a == Sigmoid {
		return -1e30
	}
	return 0
}

// slope is the derivative of the activation and a dropout after it, in terms of their output.
func (a Activation) slope(dropout float32) kernel.Slope {
	kept := 1 - dropout
	switch {
	case a == Sigmoid:
		return kernel.Slope{Linear: 1, Square: -kept}
	case a == Tanh && dropout == 0: // An output of 0 was not dropped.
		return kernel.Slope{Constant: 1, Square: -1, Dead: float32(math.NaN())}
	case a == Tanh:
		return kernel.Slope{Constant: 1 / kept, Square: -kept}
	default:
		return kernel.Slope{Constant: 1 / kept}
	}
}
