// Paper 2 (arXiv 2204.13819): a Hyperband search of its Table 2 at each SNR, the winners' settings
// (Table 5), and their gain over the best baseline CNN, on simulated data.
//
//	-t scale=demo|paper    picks the size; the demo narrows Table 2
//	-t bench               uses three receivers, like the paper's over-the-air bench
import "list"

name: "hyperband"

_scale: *"demo" | "paper" @tag(scale)
_bench: *false | bool     @tag(bench,type=bool)

_scene: [
	if _bench {preset: "bench", streams: 3, snrs: [1.5, 3.5, 5.5, 8.5, 11.5], inputs: {demo: 2000, paper: 32000}[_scale]},
	if _scale == "demo" {preset: "tgax", streams: 6, snrs: [0, 20], inputs: 5000},
	{preset: "tgax", streams: 6, snrs: [-10, -5, 0, 5, 10, 15, 20], inputs: 100000},
][0]
_epochs: {demo: 9, paper: 100}[_scale]

source: {use: "simulation", preset: _scene.preset}
windows: {length: 512, count: 3 * _scene.inputs, skipIdle: false}
split: {by: "waveform", validation: 0.2, test: 0.2}
features: [{use: "multi-stream"}, {use: "normalize", method: "min-max"}]
task: use:     "protocol"
model: use:    "hyper-cnn"
train: epochs: _epochs

sweep: grid: source: snrDB: _scene.snrs

search: space: {
	"features[0].streams": {min: 1, max: _scene.streams}
	"features[0].length": {min: 128, max: 512, step: 32}
	"features[1].method": ["min-max", "none"]
}

controls: [for n in _baselineStreams {
	name: "baseline, n = \(n)"
	set: {
		features: [{use: "multi-stream", streams: n}, {use: "normalize", method: "min-max"}]
		model: use: "baseline-cnn"
		train: {epochs: _epochs, batch: 128, shuffle: true, earlyStopping: true}
	}
}]
_baselineStreams: {demo: [1, _scene.streams], paper: list.Range(1, _scene.streams+1, 1)}[_scale]

if _scale == "paper" {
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
	train: {batch: 32, earlyStopping: true}
	search: space: {
		model: {
			blocks: {count: [1, 2], each: {filters: [16, 32], size: [32, 48, 64], pool: [15, 55, 75], stride: [15, 55]}}
			dense: {count: [1], each: units: [30, 60]}
			activation: ["relu", "tanh"]
		}
	}
}
