// Paper 1 (arXiv 2511.01198): which of four transmitters, sending which of three protocols?
//
//	rf-exp run joint.cue                           a small demo on simulated data
//	rf-exp run joint.cue -t data=GlobecomPOWDER    the paper's settings on POWDER
//	-t scale=demo|paper                         picks the size for either source
name: "joint"

_data:  *"" | string     @tag(data)
_scale: "demo" | "paper" @tag(scale)

if _data == "" {
	_scale: *"demo" | _
	source: {use: "simulation", samples: {demo: 153600, paper: 3e6}[_scale]}
}
if _data != "" {
	_scale: *"paper" | _
	source: {use: "powder", path: _data}
	published: "paper1-joint"
}

windows: {length: 1024, count: {demo: 12000, paper: 50000}[_scale], skipIdle: false}
split: {by: "window", validation: 0.04, test: 0.2}
features: [{use: "normalize", method: "rms"}, {use: "iq-mag-phase"}]
task: use: "joint"
model: {use: "paper-cnn", optimizer: "adam", rate: 0.001}
train: {epochs: {demo: 15, paper: 100}[_scale], batch: 256}
