// Can a model tell a transmitter that it has never heard? Each of four is unknown in turn, on the day
// of training and on another.
//
//	rf-exp run open-set.cue                           on simulated data
//	rf-exp run open-set.cue -t data=GlobecomPOWDER    on POWDER
name: "open-set"

_data: *"" | string @tag(data)

if _data == "" {source: use: "simulation"}
if _data != "" {source: {use: "powder", path: _data}}

windows: {length: 8192, count: 6000, skipIdle: false}
split: {holdOut: {day: "1", set: "5"}, unknown: transmitter: "meb"}
task: use: "transmitter"

features: [
	{use: "multipath"},
	{use: "noise", minSnrDB: 5, maxSnrDB: 40},
	{join: [
		[{use: "autocorrelation", lags: [512], span: 36}],
		[{use: "autocorrelation", lags: [64]}],
	]},
]
model: {use: "cnn", layers: [{dense: units: 64}], rate: 0.003, schedule: "cosine"}
train: {epochs: 8, batch: 64}

sweep: grid: split: unknown: transmitter: ["bes", "browning", "honors", "meb"]
