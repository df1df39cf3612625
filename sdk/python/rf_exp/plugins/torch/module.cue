// Trains a torch.nn.Module on the cross-entropy of its output. Its forward takes a float32 batch of
// windows, and returns a logit for each window and class.
#Config: {
	// The Python file that defines the module. It may import the files beside it.
	file!: string @path(code)

	// The name, in that file, of the module's class or of a function that returns a module. A parameter
	// named `shape` gets one window's shape, and one named `classes` the number of classes.
	class!: string & !=""

	// Its other keyword arguments. A search can vary them.
	args: {...}

	// Whether windows come as channels x time, as Conv1d takes them. If not, they come as the features
	// give them: time x 2 x streams, unless a step has changed that.
	channelsFirst: *false | bool

	// The optimiser, from torch.optim.
	optimizer: *"adam" | "adamw" | "sgd" | "rmsprop"

	// The learning rate.
	rate: *0.001 | number & >0

	// The optimiser's other keyword arguments, such as `weight_decay: 0.01`.
	optimizerArgs: {...}
}
