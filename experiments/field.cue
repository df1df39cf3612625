// Which protocol is this real recording? The model trains on the simulator alone, over many bandwidths,
// sample rates, loads, channels and receiver faults. Noise and other signals teach it to answer "unknown".
//
//	rf-exp run field.cue
//	rf-exp predict results/field hackrf.bin --format ci8 --rate 19.2e6
name: "field"

source: {
	use:       "simulation"
	preset:    "field"
	waveforms: 900
	snrDB: {min: 0, max: 30}
	// The model sees the middle 7.68 MHz, so any faster receiver is like that one.
	sampleRatesHz: [1.92e6, 3.84e6, 5e6, 5.76e6, 10e6, for _ in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] {7.68e6}]
	delaySpreadNs: 500
	hardware: {clockPPM: 8, iqGainDB: 0.5, iqPhaseDeg: 4, leakageDBc: {min: -70, max: -30}}
}
windows: {length: 4096, count: 16000, sampleRateHz: 7.68e6}
split: {by: "waveform", validation: 0.2, test: 0.1}
task: use: "protocol"

features: [{join: [
	// The prefixes of LTE and of NR at each spacing, then of Wi-Fi at each width.
	[{use: "autocorrelation", lags: [512, 256], span: 36, period: 548.57, steps: 32, phase: false}],
	[{use: "autocorrelation", lags: [128, 64, 32, 25, 49, 98], steps: 32, phase: false}],
	// Pilots on every 6th, 3rd, 4th and 2nd subcarrier.
	[{use: "autocorrelation", lags: [85, 171, 128, 256], span: 340, steps: 32, phase: false}],
	// LTE leaves its middle subcarrier empty.
	[{use: "spectrum", bins: 1024, taper: "none", flatten: 6, keep: [{from: -16, to: 15}]}],
]}]
model: {
	use: "cnn"
	layers: [{conv: {filters: 32, size: 5, padding: "same"}}, {residual: size: 5}, {globalPool: "mean"}, {dense: units: 32}]
	rate:        0.003
	schedule:    "cosine"
	weightDecay: 0.05
}
train: {epochs: 10, batch: 64}
