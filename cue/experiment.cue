// The schema of a spec. A plugin's own fields are checked against that plugin's schema.
#Experiment: {
	// Names the output folder, results/<name>. The default is the spec's file name.
	name?: string & =~#"^[^./\\][^/\\]*$"#

	// Names every random draw: the simulated data, the split, the windows and the training.
	seed: *1 | #Seed

	// Where the recordings come from.
	source!: #Plugin

	windows: {
		// Samples in each window.
		length: *1024 | int & >=1 & <=16777216

		// Windows in all, over every class and split. The default is as many as fit without overlap.
		count?: int & >=1 & <=1000000000

		// Resamples every recording to this rate, unless it is within 0.2% of it.
		sampleRateHz?: number & >0
		// Whether idle air is left out of training, scoring and `predict`'s vote.
		skipIdle: *true | bool
	}

	split: {
		// What stays on one side of the split: a "recording", a stretch of "time", a "window", or all
		// that shares a value of the label with this name.
		by: *"recording" | string & !=""

		// Recordings with all these labels are the test set; `by` then divides the rest.
		holdOut?: [string]: string | int

		// Recordings with all these labels stay out of training and validation, and are tested as "unknown".
		unknown?: [string]: string | int
		// The validation set's share of the windows or, with holdOut, of those that are not tested.
		validation: *0.2 | number & >=0 & <1

		// The test set's share of the windows.
		test: *0.2 | number & >0 & <1
	}

	// Steps that each batch of windows goes through, in order. `{join: [[...], [...]]}` runs several chains of
	// steps on one batch. It stacks their channels if their first axes are equally long, and else flattens them.
	features: [...#Step]

	// What the classes are.
	task!: #Plugin

	// What is trained.
	model!: #Plugin

	train: {
		// Passes over the training windows.
		epochs: *10 | int & >=1 & <=1000000

		// Windows in each optimiser step.
		batch: *256 | int & >=1 & <=65536

		// Whether each epoch takes the windows in a new order. If not, all take one random order.
		shuffle: *true | bool

		// Whether to stop when the validation loss has not fallen for `patience` epochs, and to keep
		// the weights of the epoch at which it was least.
		earlyStopping: *false | bool
		patience:      *6 | int & >=1

		// Names the draws of training and of a search, in place of `seed`, which then names only the data's.
		seed?: #Seed
	}

	calibration: {
		// The share of validation windows that would be answered "unknown". 0 turns that answer off.
		unknownShare: *0.01 | number & >=0 & <1
	}

	// Runs the experiment once for each combination of values.
	sweep?: #Sweep

	// Picks values for fields of features, model and train, by the validation loss.
	search?: {
		// "hyperband" gives trials up to train.epochs each, and drops the worst as it goes.
		// "random" trains every trial to the end.
		method: *"hyperband" | "random"

		// Hyperband keeps one trial in eta at each rung.
		eta: *3 | int & >=2

		// The number of trials of a random search. The default spends as many epochs as Hyperband would.
		trials?: int & >=1 & <=100000

		// For each field, one of:
		//   [a, b, c]                     choices
		//   {min: 16, max: 160, step: 16} a grid; whole numbers need no step
		//   {min: 1e-5, max: 1e-2, scale: "log"}  any number between, on a "log" or "linear" scale
		//   {count: ..., each: {...}}     a list of drawn length, whose items are each drawn anew
		space!: {...}
	}

	// Further runs to hold the main one against. Each is the main run, or a search's winner, with changes.
	controls?: [...#Case & {name!: _}]

	// Further data sets on which each trained model is scored. They may change only `source`.
	tests?: #Variation

	// Figures that the results must match. Each is printed beside ours, and a miss gives exit status 1.
	expect?: [...#Expectation]

	// Prints a paper's figures beside ours, if the recordings are the whole of that paper's data.
	published?: "paper1-protocol" | "paper1-transmitter" | "paper1-joint"
}

#Plugin: {
	// The plugin's name, as `rf-exp plugin list` gives it, or the path of its program, with a slash.
	use!: string
	...
}

#Step: {
	// The plugin's name, or the path of its program.
	use?: string
	// In place of `use`: chains of steps. An empty chain gives the batch as it is.
	join?: [...[...{...}]]
	...
}

#Expectation: {
	// What to compare. All but "accuracy" need a `class`. Over repeats it is their mean.
	figure: *"accuracy" | "precision" | "recall" | "f1"
	class?: string

	// A view of the task's classes, such as "protocol".
	view?: string

	// The sweep's points that this is about, as `at: source: snrDB: 20`. The default is each of them.
	at?: {...}

	// A further test set, as `on: source: snrDB: 10`. The default is the run's own.
	on?: {...}

	// A control's name. The default is the main run.
	control?: string

	// The figure, as a share, and how far from it ours may lie either way.
	value!:     number & >=0 & <=1
	tolerance!: number & >=0 & <=1

	// Where the figure comes from, such as "Table 3".
	from?: string
}

#Seed: int & >=0 & <=9000000000000000

// A change to a spec, as `set: train: batch: 64` or `set: "features[0].method": "none"`.
// Other fields keep their values, but a list, or a struct with `use`, replaces what is there.
#Case: {
	// What tables call it.
	name?: string & !=""

	// The fields that it changes.
	set!: {...}
}

// Every case of `list`, with every combination of the values in `grid`.
#Variation: {
	// A list of values for each field, as `source: snrDB: [0, 10]` or `"features[0].streams": [1, 3]`.
	grid?: {...}

	// Cases that each change several fields at once.
	list?: [#Case, ...#Case]
}

#Sweep: {
	#Variation

	// How often each point runs, with the training seed counting up.
	repeats: *1 | int & >=1 & <=10000

	// Whether repeats also draw new data and a new split, by counting `seed` up.
	redraw: *false | bool
}
