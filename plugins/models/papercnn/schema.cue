// The layers are the paper's and are fixed. Only their training can be set.
#Config: {
	// How the weights follow their gradients. The paper's code uses Adam, and it is the only choice.
	optimizer: "adam"

	// The learning rate.
	rate: *0.001 | number & >0
}
