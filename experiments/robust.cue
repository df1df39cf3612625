// Which transmitter and protocol, on a day that the model has not seen? Our best joint model trains on
// day 1 and is tested on day 2. The paper's CNN follows, on the same windows.
//
//	rf-exp run robust.cue                           on simulated data
//	rf-exp run robust.cue -t data=GlobecomPOWDER    on POWDER
name: "robust"

_data: *"" | string @tag(data)

if _data == "" {source: use: "simulation"}
if _data != "" {source: {use: "powder", path: _data}}

windows: {length: 1024, count: 16800, skipIdle: false}
split: {holdOut: day: "2", validation: 0.2, test: 0.5}
task: use: "joint"

// The channel and the SNR change by the day. The carrier offset and the fine spectrum hardly do.
features: [
	{use: "multipath"},
	{use: "carrier-offset", maxHz: 300},
	{use: "noise", minSnrDB: 5, maxSnrDB: 40},
	{join: [
		[{use: "autocorrelation", lags: [512], span: 36}], // the prefix of LTE and NR
		[{use: "autocorrelation", lags: [64]}],            // Wi-Fi's
		[{use: "autocorrelation", lags: [256], span: 256, phase: false}], // NR's reference symbols
		[{use: "spectrum", taper: "none", flatten: 8, keep: [{from: -304, to: -297}, {from: -4, to: 4}, {from: 297, to: 304}]}],
	]},
]
model: {
	use: "cnn"
	layers: [{dense: units: 128}, {dense: units: 64}]
	heads: ["protocol", "transmitter"]
	rate:        0.003
	schedule:    "cosine"
	weightDecay: 0.05
}
train: {epochs: 40, batch: 64}

controls: [{name: "the paper's CNN", set: {
	features: [{use: "normalize", method: "rms"}, {use: "iq-mag-phase"}]
	model: use: "paper-cnn"
	train: {epochs: 25, batch: 256}
}}]
