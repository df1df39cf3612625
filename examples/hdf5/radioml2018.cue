// Modulation recognition on a file with the layout of RadioML 2018.01A. It needs the Python SDK's hdf5 plugin.
//
//	rf-exp run radioml2018.cue -t data=GOLD_XYZ_OSC.0001_1024.hdf5
name: "radioml2018"

_data: string @tag(data)

// Y's columns. This is the order of the community's classes-fixed.json, not of the download's classes.txt.
_modulations: [
	"OOK", "4ASK", "8ASK", "BPSK", "QPSK", "8PSK", "16PSK", "32PSK",
	"16APSK", "32APSK", "64APSK", "128APSK", "16QAM", "32QAM", "64QAM", "128QAM", "256QAM",
	"AM-SSB-WC", "AM-SSB-SC", "AM-DSB-WC", "AM-DSB-SC", "FM", "GMSK", "OQPSK",
]

source: {
	use:       "hdf5"
	simulated: true
	arrays: [{
		path:    _data
		dataset: "X" // rows x 1024 x 2
		labels: {
			protocol: {dataset: "Y", names: _modulations} // one-hot, rows x 24
			snr: {dataset: "Z"} // rows x 1, in dB
		}
	}]
	where: snr: [10, 20, 30]
}
windows: {length: 1024, skipIdle: false}
split: by:       "part"
features: [{use: "normalize", method: "rms"}, {use: "iq-mag-phase"}]
task: use:  "protocol"
model: use: "paper-cnn"
