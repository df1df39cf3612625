package nn

import (
	"math"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
)

// PyTorch's defaults.
const (
	normEpsilon  = 1e-5
	normMomentum = 0.1
)

// batchNorm is the part of batch normalisation that works on whole channels. Kernels gather two sums
// for each window and channel. It adds those up in float64, and gives the kernels the map
// z*scale + shift and its derivative.
type batchNorm struct {
	length, channels             int
	gamma, beta                  *parameter
	runningMean, runningVariance *array

	windowSums         buffer // {rows, 2, channels}
	mean, invDeviation []float64
	scale, shift       []float32
	pullback           kernel.Pullback
}

func newBatchNorm(at site, length, channels int) *batchNorm {
	n := &batchNorm{
		length: length, channels: channels,
		gamma: at.parameter("gamma", constant(1), channels), beta: at.parameter("beta", constant(0), channels),
		runningMean:     at.array("running_mean", constant(0), channels),
		runningVariance: at.array("running_variance", constant(1), channels),
		mean:            make([]float64, channels), invDeviation: make([]float64, channels),
		scale: make([]float32, channels), shift: make([]float32, channels),
	}
	n.pullback = kernel.Pullback{Gain: n.scale, Slope: make([]float32, channels), Offset: make([]float32, channels)}
	return n
}

func (n *batchNorm) clearSums(rows int) { n.windowSums.zeroed(rows * 2 * n.channels) }

// sums returns one window's two sums.
func (n *batchNorm) sums(row int) (first, second []float32) {
	return part(n.windowSums.values, 2*row, n.channels), part(n.windowSums.values, 2*row+1, n.channels)
}

// totals adds up a channel's two sums over the batch, and counts the batch's values in a channel.
func (n *batchNorm) totals(c int) (first, second, count float64) {
	for i := c; i < len(n.windowSums.values); i += 2 * n.channels {
		first += float64(n.windowSums.values[i])
		second += float64(n.windowSums.values[i+n.channels])
		count += float64(n.length)
	}
	return first, second, count
}

func (n *batchNorm) use(c int, mean, variance float64) {
	n.mean[c], n.invDeviation[c] = mean, 1/math.Sqrt(variance+normEpsilon)
	n.scale[c] = float32(float64(n.gamma.values[c]) * n.invDeviation[c])
	n.shift[c] = float32(float64(n.beta.values[c]) - mean*float64(n.scale[c]))
}

// useRunning sets the map from the running statistics.
func (n *batchNorm) useRunning() {
	for c := range n.channels {
		n.use(c, float64(n.runningMean.values[c]), float64(n.runningVariance.values[c]))
	}
}

// useBatch sets the map from the sums of z and of z*z, and updates the running statistics.
func (n *batchNorm) useBatch() {
	follow := func(running *float32, value float64) {
		*running = kernel.Flush(float32((1-normMomentum)*float64(*running) + normMomentum*value))
	}
	for c := range n.channels {
		sum, squares, count := n.totals(c)
		mean := sum / count
		variance := max(0, squares/count-mean*mean)
		n.use(c, mean, variance)
		follow(&n.runningMean.values[c], mean)
		follow(&n.runningVariance.values[c], variance*count/max(1, count-1))
	}
}

// backward takes the sums of d and of d*z, where d is the output's gradient. It sets the gradients of
// gamma and beta, and returns the way to z's (Ioffe and Szegedy, 2015).
func (n *batchNorm) backward() kernel.Pullback {
	for c := range n.channels {
		dBeta, dot, count := n.totals(c)
		dGamma := (dot - n.mean[c]*dBeta) * n.invDeviation[c]
		n.beta.gradient[c], n.gamma.gradient[c] = float32(dBeta), float32(dGamma)

		scale := float64(n.scale[c])
		slope := -scale * n.invDeviation[c] * dGamma / count
		n.pullback.Slope[c], n.pullback.Offset[c] = float32(slope), float32(-scale*dBeta/count-slope*n.mean[c])
	}
	return n.pullback
}
