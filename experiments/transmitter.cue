// Paper 1 (arXiv 2511.01198): which of four transmitters?
//
//	rf-exp run transmitter.cue                           a small demo on simulated data
//	rf-exp run transmitter.cue -t data=GlobecomPOWDER    the paper's settings on POWDER
//	-t scale=demo|paper                         picks the size for either source
name: "transmitter"

_data:  *"" | string     @tag(data)
_scale: "demo" | "paper" @tag(scale)

if _data == "" {
	_scale: *"demo" | _
	// Every transmitter is heard at every SNR, so that the model can serve a monitor.
	source: {use: "simulation", samples: {demo: 153600, paper: 3e6}[_scale], snrDB: {min: 0, max: 24}, snrPer: "recording"}
}
if _data != "" {
	_scale: *"paper" | _
	source: {use: "powder", path: _data}
	published: "paper1-transmitter"
}

windows: {length: 1024, count: {demo: 15000, paper: 50000}[_scale], skipIdle: false}
split: {by: "window", validation: 0.04, test: 0.2}
features: [{use: "normalize", method: "rms"}, {use: "iq-mag-phase"}]
task: use: "transmitter"
model: {use: "paper-cnn", optimizer: "adam", rate: 0.001}
train: {epochs: {demo: 20, paper: 100}[_scale], batch: 256}
