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
	{use: "multipath", delaySpreadNs: 100},
	{use: "carrier-offset", maxHz: 400},
	{use: "noise", minSnrDB: 5, maxSnrDB: 50},
	{join: [
		// The prefixes of LTE and NR, and of Wi-Fi, whose angle is the carrier offset.
		[{use: "autocorrelation", lags: [512], span: 32}],
		[{use: "autocorrelation", lags: [64], span: 12, period: 80}],
		// NR's reference symbols.
		[{use: "autocorrelation", lags: [256], span: 256, phase: false}],
		// The two subcarriers in which LTE and NR differ, and their neighbours.
		[{use: "symbol", size: 512, prefix: 36}, {
			use: "spectrum", taper: "none", removeDC: false, flatten: 8
			keep: [{from: -152, to: -148}, {from: -2, to: 2}, {from: 148, to: 152}]
		}],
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
train: {epochs: 30, batch: 64}

controls: [{name: "the paper's CNN", set: {
	features: [{use: "normalize", method: "rms"}, {use: "iq-mag-phase"}]
	model: use: "paper-cnn"
	train: {epochs: 25, batch: 256}
}}]
