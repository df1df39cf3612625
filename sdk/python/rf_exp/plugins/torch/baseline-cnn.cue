// One convolution over time and I/Q with "same" padding, ReLU, a max-pool, one hidden dense layer with
// ReLU, and one output for each class. It takes windows of time x 2 x streams. The sizes are a
// reconstruction. As in Keras, which the paper used, weights start Glorot-uniform and biases at 0.
#Config: {
	// How many filters.
	filters: *64 | int & >=1 & <=1024

	// A filter's length in samples. It is 2 wide across I and Q.
	size: *16 | int & >=1 & <=1024

	// The max-pool's length in samples, and its stride.
	pool: *8 | int & >=1

	// How many units the hidden layer has.
	units: *128 | int & >=1 & <=4096

	// How the weights follow their gradients, with Keras's constants in PyTorch's formulas. Adam's
	// decays are 0.9 and 0.999, RMSProp's is 0.9, both have epsilon 1e-7, and SGD has no momentum.
	optimizer: *"adam" | "sgd" | "rmsprop"

	// The learning rate. The default is the paper's.
	rate: *0.0001 | number & >0
}
