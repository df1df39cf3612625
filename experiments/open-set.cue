// Can a model tell a transmitter that it has never heard? Each of four is unknown in turn, on the day
// of training and on another.
//
//	rf-exp run open-set.cue                           on simulated data
//	rf-exp run open-set.cue -t data=GlobecomPOWDER    on POWDER
name: "open-set"

_data: *"" | string @tag(data)

if _data == "" {source: use: "simulation"}
if _data != "" {source: {use: "powder", path: _data}}

windows: {length: 8192, count: 3600, skipIdle: false}
task: use: "joint"

// The angle of the prefixes' correlation is the carrier offset: of LTE and NR, and of Wi-Fi.
features: [{join: [
	[{use: "autocorrelation", lags: [512], span: 32, period: 548.57}],
	[{use: "autocorrelation", lags: [64], span: 12, period: 80}],
]}]
model: {use: "cnn", layers: [{dense: units: 64}], rate: 0.01, schedule: "cosine"}
train: {epochs: 6, batch: 64}

sweep: {
	grid: split: unknown: transmitter: ["bes", "browning", "honors", "meb"]
	list: [
		{name: "same day", set: split: holdOut: {day: "1", set: "5"}},
		{name: "other day", set: split: holdOut: day: "2"},
	]
}
