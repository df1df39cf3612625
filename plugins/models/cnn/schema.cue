// The input's first axis is time, and all others are channels. A dense layer with one unit for each class,
// or the heads, follow the last of `layers`.
#Config: {
	// The hidden layers, in order. The default is a small residual network.
	layers: *[
		#Layer & {conv: {filters: 32, size: 9, pool: 4}},
		#Layer & {residual: size: 5},
		#Layer & {globalPool: "mean"},
	] | [...#Layer]

	// The task's views that each get a head on the shared trunk, as ["protocol", "transmitter"].
	// The default is one head over all classes.
	heads?: [...string]

	// Gives each head a trunk of its own, over the next so many values of the input. A head then cannot lean
	// on what is meant for another. The layers must all be dense.
	towers?: [...int & >=1]

	// How the weights follow their gradients.
	optimizer: *"adam" | "sgd" | "rmsprop"
	// The learning rate.
	rate: *0.001 | number & >0
	// "cosine" lowers the rate each epoch, along half a cosine that reaches 0 after train.epochs.
	schedule: *"constant" | "cosine"
	// Each step shrinks the weights by this times the rate, as AdamW does. Biases and batch-norm are left alone.
	weightDecay: *0 | number & >=0
	// Whose first weights and optimiser constants to take.
	convention: *"pytorch" | "keras"
}

// A layer has exactly one field.
#Layer: {
	// Convolution along time, activation, batch-norm, max-pool and dropout: the block of `paper-cnn`.
	conv?: {
		#Block

		// What follows the bias.
		activation: *"relu" | "none"
		// "same" pads with zeros, so that the convolution keeps the length.
		padding: *"valid" | "same"
	}
	// Padded convolution over time and I/Q, activation, dropout and max-pool: the block of `hyper-cnn`.
	iqConv?: {
		#Block

		// What follows the bias.
		activation: *"relu" | "tanh" | "sigmoid"
	}
	// Adds to its input what two padded `conv` blocks, with as many filters as it has channels, make of it.
	residual?: {
		// The length of each filter.
		size: *3 | int & >=1 & <=4096
		// The share of the first block's outputs that training zeroes.
		dropout: *0 | number & >=0 & <1
	}
	// Takes each channel's mean, or its greatest value, over all time.
	globalPool?: "mean" | "max"
	// Flattens its input, and connects it fully.
	dense?: {
		// The number of outputs.
		units!: int & >=1 & <=1000000
		// What follows the bias.
		activation: *"relu" | "tanh" | "sigmoid" | "none"
		// The share of outputs that training zeroes.
		dropout: *0 | number & >=0 & <1
	}
}

#Block: {
	// The number of filters.
	filters!: int & >=1 & <=4096
	// The length of each filter.
	size!: int & >=1 & <=4096
	// The length of the max-pool.
	pool: *1 | int & >=1 & <=1000000
	// The max-pool's step. The default is its length.
	stride?: int & >=1 & <=1000000
	// The share of outputs that training zeroes.
	dropout: *0 | number & >=0 & <1
}
