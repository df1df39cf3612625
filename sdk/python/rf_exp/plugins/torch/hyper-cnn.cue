// Convolution blocks, then hidden dense layers, then one output for each class. It takes windows of
// time x 2 x streams. As in Keras, which the paper used, weights start Glorot-uniform and biases at 0.
#Config: {
	// The function after every convolution and hidden layer.
	activation: *"relu" | "tanh" | "sigmoid"

	// The convolution blocks, in order. Each is a convolution over time and I/Q with "same" padding,
	// the activation, dropout, and an unpadded max-pool along time. The paper searches 1 to 3.
	blocks: *[{filters: 96, size: 96, dropout: 0.15, pool: 15, stride: 5}] | [#Block, ...#Block]

	// The hidden dense layers, in order. Each is followed by the activation and dropout. The paper
	// searches 1 to 4.
	dense: *[{units: 60, dropout: 0}] | [...#Dense]

	// How the weights follow their gradients, with Keras's constants in PyTorch's formulas. Adam's
	// decays are 0.9 and 0.999, RMSProp's is 0.9, both have epsilon 1e-7, and SGD has no momentum.
	optimizer: *"adam" | "sgd" | "rmsprop"

	// The learning rate. The paper searches 0.01, 0.001, 0.0001 and 0.00001.
	rate: *0.001 | number & >0
}

#Block: {
	// How many filters. The paper searches 16, 32, ..., 160.
	filters: int & >=1 & <=1024

	// A filter's length in samples; it is 2 wide across I and Q. The paper searches 16, 32, ..., 160.
	size: int & >=1 & <=1024

	// The share of activations that training zeroes. The paper searches 0, 0.15, ..., 0.6.
	dropout: *0 | number & >=0 & <1

	// The max-pool's length in samples, at most its input's. The paper searches 5, 15, ..., 75.
	pool: int & >=1

	// The samples from one pool to the next. The paper searches 5, 15, ..., 55.
	stride: int & >=1
}

#Dense: {
	// How many units. The paper searches 10, 20, ..., 100.
	units: int & >=1 & <=4096

	// The share of outputs that training zeroes. The paper searches 0, 0.15, ..., 0.6.
	dropout: *0 | number & >=0 & <1
}
