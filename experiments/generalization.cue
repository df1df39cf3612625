// Paper 2 (arXiv 2204.13819): how each SNR's winner does at the other SNRs, with and without
// normalisation, on simulated data.
//
//	-t scale=demo|paper    picks the size; the demo narrows Table 2
name: "generalization"

_scale: *"demo" | "paper" @tag(scale)
_snrs: {demo: [10, 15, 20], paper: [-10, -5, 0, 5, 10, 15, 20]}[_scale]

source: {use: "simulation", preset: "tgax"}
windows: {length: 512, skipIdle: false}
split: {by: "waveform", validation: 0.2, test: 0.2}
features: [{use: "multi-stream"}, {use: "normalize", method: "min-max"}]
task: use:  "protocol"
model: use: "hyper-cnn"

sweep: grid: source: snrDB: _snrs
tests: grid: source: snrDB: _snrs
controls: [{name: "without normalisation", set: "features[1].method": "none"}]

search: space: "features[0]": {
	streams: {min: 1, max: 6}
	length: {min: 128, max: 512, step: 32}
}

if _scale == "paper" {
	windows: count: 300000
	train: epochs:  100
	_dropout: {min: 0, max: 0.6, step: 0.15}
	search: space: {
		model: {
			blocks: {count: [1, 2, 3], each: {
				filters: {min: 16, max: 160, step: 16}
				size: {min: 16, max: 160, step: 16}
				pool: {min: 5, max: 75, step: 10}
				stride: {min: 5, max: 55, step: 10}
				dropout: _dropout
			}}
			dense: {count: [1, 2, 3, 4], each: {units: {min: 10, max: 100, step: 10}, dropout: _dropout}}
			activation: ["relu", "tanh", "sigmoid"]
			optimizer: ["adam", "sgd", "rmsprop"]
			rate: [1e-2, 1e-3, 1e-4, 1e-5]
		}
		train: {batch: {min: 32, max: 320, step: 32}, earlyStopping: [true, false], shuffle: [true, false]}
	}
}
if _scale == "demo" {
	source: {waveforms: 250, samples: 10240}
	windows: count: 12000
	train: {epochs: 9, batch: 32, earlyStopping: true}
	search: space: {
		model: {
			blocks: {count: [1, 2], each: {filters: [16, 32], size: [32, 48, 64], pool: [15, 55, 75], stride: [15, 55]}}
			dense: {count: [1], each: units: [30, 60]}
			activation: ["relu", "tanh"]
		}
	}
}
