package nn

import (
	"context"

	"rf-exp.example/rf-exp.git/internal/onnx"
	"rf-exp.example/rf-exp.git/sdk"
)

// Export writes the network as it predicts: without dropout, and with batch-norm's running statistics.
func (n *network) Export(_ context.Context, req sdk.SaveRequest) error {
	n.allocate(true)
	e := &exporter{Chain: onnx.NewChain(n.input), shape: n.input}
	e.layers(n.layers)
	return e.Write(req.To, n.classes, req.Metadata)
}

// exportable is every layer but the loss.
type exportable interface{ export(e *exporter) }

// exporter keeps track of the axes: our layers have their channels last, and ONNX's convolutions first.
type exporter struct {
	*onnx.Chain
	shape         sdk.Shape // of one window, in our order
	channelsFirst bool
}

func (e *exporter) layers(all []layer) {
	for _, l := range all {
		l.(exportable).export(e)
		e.shape = l.describe().Output
	}
}

// toChannelsFirst readies windows for a convolution that takes them in this shape.
func (e *exporter) toChannelsFirst(shape ...int) {
	if e.channelsFirst && len(shape) == len(e.shape) {
		return
	}
	e.toChannelsLast(shape...)
	e.Add("Transpose", nil, onnx.Ints("perm", append([]int{0, len(shape)}, axes(1, len(shape))...)...))
	e.channelsFirst = true
}

// toChannelsLast gives windows this shape, with their values in our order.
func (e *exporter) toChannelsLast(shape ...int) {
	if e.channelsFirst {
		e.Add("Transpose", nil, onnx.Ints("perm", append(append([]int{0}, axes(2, len(e.shape)+1)...), 1)...))
	}
	if len(shape) != len(e.shape) {
		e.Reshape(shape...)
	}
	e.channelsFirst = false
}

func axes(from, to int) (all []int) {
	for axis := from; axis < to; axis++ {
		all = append(all, axis)
	}
	return all
}

// constants stores arrays as they are, and returns their names.
func (e *exporter) constants(arrays ...*array) (names []string) {
	for _, a := range arrays {
		names = append(names, e.Constant(a.name, a.values, a.shape...))
	}
	return names
}

// convolve adds a convolution whose weight is {taps..., in, out}. ONNX takes it as {out, in, taps...}.
func (e *exporter) convolve(weight, bias *parameter, attributes ...onnx.Attribute) {
	rank := len(weight.shape)
	taps, in, out := weight.shape[:rank-2], weight.shape[rank-2], weight.shape[rank-1]
	turned := &array{name: weight.name, shape: append(sdk.Shape{out, in}, taps...), values: make([]float32, len(weight.values))}
	for i, value := range weight.values {
		tap, channel, filter := i/(in*out), i/out%in, i%out
		turned.values[(filter*in+channel)*taps.Size()+tap] = value
	}
	e.Add("Conv", e.constants(turned, bias.array), append(attributes, onnx.Ints("kernel_shape", taps...))...)
}

func (e *exporter) activate(a Activation) {
	if a != Linear {
		e.Add(map[Activation]string{ReLU: "Relu", Tanh: "Tanh", Sigmoid: "Sigmoid"}[a], nil)
	}
}

func (b *convBlock) export(e *exporter) {
	e.toChannelsFirst(e.shape[0], b.in)
	e.convolve(b.weight, b.bias)
	e.activate(b.Activation)
	e.Add("BatchNormalization", e.constants(b.norm.gamma.array, b.norm.beta.array, b.norm.runningMean, b.norm.runningVariance),
		onnx.Float("epsilon", normEpsilon))
	e.Add("MaxPool", nil, onnx.Ints("kernel_shape", b.Pool), onnx.Ints("strides", b.Stride))
}

// export leaves out the taps that the block does not store. Only steps that no pool reads could meet them.
func (b *iqBlock) export(e *exporter) {
	e.toChannelsFirst(b.length, 2, b.in)
	e.convolve(b.weight, b.bias, onnx.Ints("pads", b.before, 0, b.taps-1-b.before, 1))
	e.activate(b.Activation)
	e.Add("MaxPool", nil, onnx.Ints("kernel_shape", b.Pool, 1), onnx.Ints("strides", b.Stride, 1))
}

func (d *denseLayer) export(e *exporter) {
	e.toChannelsLast(d.in)
	e.Add("Gemm", e.constants(d.weight.array, d.bias.array))
	e.activate(d.Activation)
}
