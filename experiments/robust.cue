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

// The channel and the SNR change by the day, and a model takes any trace of them for a fingerprint.
// So the transmitter's head sees nothing but the carrier offset.
features: [
	{use: "random-multipath", delaySpreadNs: 100},
	{use: "random-carrier-offset", maxHz: 200},
	{use: "random-noise", minSnrDB: 5, maxSnrDB: 50},
	{join: [
		// For the transmitter, 6 values: the angle of the prefix of LTE and NR, and that of Wi-Fi's.
		[{use: "autocorrelation", lags: [512], span: 32, threshold: 0}],
		[{use: "autocorrelation", lags: [64], span: 12, period: 80, threshold: 0.4}],
		// For the protocol, 17: Wi-Fi's prefix, NR's reference symbols, and the subcarriers in which LTE and NR differ.
		[{use: "autocorrelation", lags: [64], span: 12, period: 80, phase: false}],
		[{use: "autocorrelation", lags: [256], span: 256, phase: false}],
		[{use: "symbol", size: 512, prefix: 36}, {
			use: "spectrum", taper: "none", removeDC: false, flatten: 8
			keep: [{from: -152, to: -148}, {from: -2, to: 2}, {from: 148, to: 152}]
		}],
	]},
]
model: {
	use: "cnn"
	layers: [{dense: units: 64}, {dense: units: 32}]
	heads: ["transmitter", "protocol"]
	towers: [6, 17]
	rate:        0.01
	schedule:    "cosine"
	weightDecay: 0.01
}
train: {epochs: 20, batch: 64}

controls: [{name: "the paper's CNN", set: {
	features: [{use: "normalize", method: "rms"}, {use: "iq-mag-phase"}]
	model: use: "paper-cnn"
	train: {epochs: 25, batch: 256}
}}]
