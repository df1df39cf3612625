// Paper 2's bench (arXiv 2204.13819): one USRP sends 802.11ac, LTE and NR at five gains, three record, and
// Hyperband searches for each gain's best CNN. It TRANSMITS, so it needs --allow-transmit: see docs/radio.md.
//
//	-t device=ADDRESS      four boards on one reference and PPS, the last of which sends, as in
//	                       addr0=192.168.10.2,addr1=192.168.10.3,addr2=192.168.10.4,addr3=192.168.10.5
//	-t scale=demo|paper    picks the size; the demo narrows Table 2
name: "over-the-air"

_device: *"" | string      @tag(device)
_scale:  *"demo" | "paper" @tag(scale)

// Each waveform gives _windows inputs. The paper has 32,000 inputs a protocol.
_waveforms: {demo: 50, paper: 500}[_scale]
_windows: {demo: 40, paper: 64}[_scale]
_epochs: {demo: 9, paper: 100}[_scale]

source: {
	use:    "usrp"
	device: _device
	channels: [0, 1, 2]
	centerHz:     2.495e9
	sampleRateHz: 10e6
	gainDB:       20
	samples:      512 * _windows
	transmit: {channel: 3, waveforms: _waveforms}
}
windows: {length: 512, skipIdle: false}
split: {by: "waveform", validation: 0.2, test: 0.2}
features: [{use: "multi-stream"}, {use: "normalize", method: "min-max"}]
task: use:     "protocol"
model: use:    "hyper-cnn"
train: epochs: _epochs

sweep: grid: source: transmit: gainDB: [0, 5, 10, 15, 20]

search: space: {
	"features[0].streams": {min: 1, max: 3}
	"features[0].length": {min: 128, max: 512, step: 32}
	"features[1].method": ["min-max", "none"]
}

controls: [for n in {demo: [1, 3], paper: [1, 2, 3]}[_scale] {
	name: "baseline, n = \(n)"
	set: {
		features: [{use: "multi-stream", streams: n}, {use: "normalize", method: "min-max"}]
		model: use: "baseline-cnn"
		train: {epochs: _epochs, batch: 128, shuffle: true, earlyStopping: true}
	}
}]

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
	train: {batch: 32, earlyStopping: true}
	search: space: {
		model: {
			blocks: {count: [1, 2], each: {filters: [16, 32], size: [32, 48, 64], pool: [15, 55, 75], stride: [15, 55]}}
			dense: {count: [1], each: units: [30, 60]}
			activation: ["relu", "tanh"]
		}
	}
}
