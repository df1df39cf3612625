package nn

import (
	"math"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
)

// Optimizer is how the weights follow their gradients, as the models' configurations give it.
type Optimizer struct {
	Method Method  `json:"optimizer"`
	Rate   float64 `json:"rate"`
	// Schedule is "cosine", for a rate that falls epoch by epoch, or else keeps it constant.
	Schedule string `json:"schedule"`
	// WeightDecay shrinks the weights, and no bias or batch-norm, apart from their gradient (Loshchilov and Hutter, 2019).
	WeightDecay float64 `json:"weightDecay"`
}

// inEpoch gives the optimiser with the rate of one of so many epochs.
func (o Optimizer) inEpoch(epoch, epochs int) Optimizer {
	if o.Schedule == "cosine" {
		o.Rate *= (1 + math.Cos(math.Pi*float64(epoch)/float64(max(1, epochs)))) / 2
	}
	return o
}

// Method names an optimiser. Each follows PyTorch's formula, with the constants of a [Convention].
type Method string

// The methods.
const (
	Adam    Method = "adam"    // Kingma and Ba (2015)
	RMSProp Method = "rmsprop" // without momentum or centring
	SGD     Method = "sgd"     // without momentum
)

// Convention is the framework whose defaults a network takes, for its first weights and its optimiser.
type Convention struct {
	glorot            bool
	epsilon, rmsDecay float32
}

// The conventions.
var (
	PyTorch = Convention{epsilon: 1e-8, rmsDecay: 0.99}
	Keras   = Convention{glorot: true, epsilon: 1e-7, rmsDecay: 0.9}
)

// moments names, for each method, the running means that it keeps for every parameter.
var moments = map[Method][]string{Adam: {"adam_mean", "adam_square"}, RMSProp: {"rmsprop_square"}, SGD: {}}

// update takes step number p.step, which counts from 1.
func (o Optimizer) update(p *pass, c Convention, parameters []*parameter) {
	const chunk, meanDecay, squareDecay = 1 << 15, 0.9, 0.999
	step := kernel.Step{SquareDecay: c.rmsDecay, Rate: float32(o.Rate), Unbias: 1, Epsilon: c.epsilon}
	if o.Method == Adam {
		step.MeanDecay, step.SquareDecay = meanDecay, squareDecay
		step.Rate = float32(o.Rate / (1 - math.Pow(meanDecay, float64(p.step))))
		step.Unbias = float32(1 / math.Sqrt(1-math.Pow(squareDecay, float64(p.step))))
	}
	for _, w := range parameters {
		p.each(len(w.values), chunk, func(_ *scratch, from, to int) {
			values, g := w.values[from:to], w.gradient[from:to]
			if kept := float32(max(0, 1-o.Rate*o.WeightDecay)); kept < 1 && len(w.shape) > 1 {
				for i, value := range values {
					values[i] = kernel.Flush(value * kept)
				}
			}
			switch o.Method {
			case Adam:
				p.Descend(values, g, w.moments[0][from:], w.moments[1][from:], step)
			case RMSProp:
				p.Descend(values, g, g, w.moments[0][from:], step)
			case SGD:
				for i := range values {
					values[i] -= step.Rate * g[i]
				}
			}
		})
	}
}
