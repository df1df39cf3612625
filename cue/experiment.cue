// The schema of a spec. A plugin's own fields are checked against that plugin's schema.
#Experiment: {
	// Names the output folder, results/<name>. The default is the spec's file name.
	name?: string & =~#"^[^./\\][^/\\]*$"#

	// Names every random draw: the simulated data, the split, the windows and the training.
	seed: *1 | int & >=0 & <=9007199254740991

	// Where the recordings come from.
	source!: #Plugin

	windows: {
		// Samples in each window.
		length: *1024 | int & >=1 & <=16777216

		// Windows in all, over every class and split. The default is as many as fit without overlap.
		count?: int & >=1 & <=1000000000

		// Resamples every recording to this rate, unless it is within 0.2% of it.
		sampleRateHz?: number & >0
	}

	split: {
		// What stays on one side of the split: a "recording", a stretch of "time", a "window", or all
		// that shares a value of the label with this name.
		by: *"recording" | string & !=""

		// Recordings with all these labels are the test set; `by` then divides the rest.
		holdOut?: [string]: string | number

		// The validation set's share of the windows or, with holdOut, of those that are not tested.
		validation: *0.2 | number & >=0 & <1

		// The test set's share of the windows.
		test: *0.2 | number & >0 & <1
	}

	// Steps that each batch of windows goes through, in order.
	features: [...#Plugin]

	// What the classes are.
	task!: #Plugin

	model!: #Plugin

	train: {
		// Passes over the training windows.
		epochs: *10 | int & >=1 & <=1000000

		// Windows in each optimiser step.
		batch: *256 | int & >=1 & <=65536
	}

	// Prints a paper's figures beside ours, if the recordings are the whole of that paper's data.
	published?: "paper1-protocol" | "paper1-transmitter" | "paper1-joint"
}

#Plugin: {
	// The plugin's name, as `rf-exp plugin list` gives it.
	use!: string
	...
}
