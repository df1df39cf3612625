// Paper 1 (arXiv 2511.01198): what its split hides. One model under three splits, side by side.
//
//	rf-exp run splits.cue                           a small demo on simulated data
//	rf-exp run splits.cue -t data=GlobecomPOWDER    the paper's settings on POWDER
//	-t scale=demo|paper                             picks the size for either source
name: "splits"

_data:  *"" | string     @tag(data)
_scale: "demo" | "paper" @tag(scale)

if _data == "" {
	_scale: *"demo" | _
	source: {use: "simulation", samples: {demo: 153600, paper: 3e6}[_scale]}
}
if _data != "" {
	_scale: *"paper" | _
	source: {use: "powder", path: _data}
}

windows: {length: 1024, count: {demo: 12000, paper: 50000}[_scale], skipIdle: false}
split: {validation: 0.04, test: 0.2}
features: [{use: "normalize", method: "rms"}, {use: "iq-mag-phase"}]
task: use: "joint"
model: {use: "paper-cnn", optimizer: "adam", rate: 0.001}
train: {epochs: {demo: 15, paper: 100}[_scale], batch: 256}

sweep: list: [
	{name: "the paper's", set: split: by: "window"},
	{name: "new recordings", set: split: by: "recording"},
	{name: "another day", set: split: holdOut: day: "2"},
]
