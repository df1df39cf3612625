// The layers are the paper's and are fixed. Only their training can be set. As in PyTorch, which the
// paper used, weights and biases start evenly within 1/sqrt(fan-in) of 0.
#Config: {
	// How the weights follow their gradients, with PyTorch's constants. The paper's code uses Adam
	// (decays 0.9 and 0.999). RMSProp's decay is 0.99, both have epsilon 1e-8, and SGD has no momentum.
	optimizer: *"adam" | "sgd" | "rmsprop"

	// The learning rate.
	rate: *0.001 | number & >0
}
