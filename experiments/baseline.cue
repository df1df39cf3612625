// Paper 2 (arXiv 2204.13819): the baseline CNN by SNR and number of streams, on simulated data.
//
//	-t scale=demo|paper    picks the size
//	-t bench               uses three receivers, like the paper's over-the-air bench
import "list"

name: "baseline"

_scale: *"demo" | "paper" @tag(scale)
_bench: *false | bool     @tag(bench,type=bool)

_scene: [
	if _bench {preset: "bench", streams: 3, snrs: [1.5, 3.5, 5.5, 8.5, 11.5], inputs: {demo: 2000, paper: 32000}[_scale]},
	if _scale == "demo" {preset: "tgax", streams: 6, snrs: [0, 10, 20], inputs: 5000},
	{preset: "tgax", streams: 6, snrs: [-10, -5, 0, 5, 10, 15, 20], inputs: 100000},
][0]

source: {use: "simulation", preset: _scene.preset}
windows: {length: 512, count: 3 * _scene.inputs, skipIdle: false}
split: {by: "waveform", validation: 0.2, test: 0.2}
features: [{use: "multi-stream"}, {use: "normalize", method: "min-max"}]
task: use:  "protocol"
model: use: "baseline-cnn"
train: {batch: 128, earlyStopping: true, patience: 6}
sweep: grid: source: snrDB: _scene.snrs

if _scale == "paper" {
	train: epochs: 100
	sweep: grid: "features[0].streams": list.Range(1, _scene.streams+1, 1)
}
if _scale == "demo" {
	source: {waveforms: 250, samples: 10240}
	train: epochs: 15
	sweep: grid: "features[0].streams": [1, _scene.streams]
}
