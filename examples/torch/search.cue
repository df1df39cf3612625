// A Hyperband search over a PyTorch module, on simulated data. It needs the Python SDK's torch plugin.
name: "torch-search"

source: use: "simulation"
windows: {length: 256, count: 1800}
features: [{use: "normalize", method: "rms"}, {use: "iq-mag-phase"}]
task: use: "protocol"
model: {use: "torch", file: "resnet.py", class: "ResNet", channelsFirst: true}
train: {epochs: 3, batch: 64}

search: space: model: {
	args: {width: [8, 16, 32], depth: {min: 1, max: 4}, taps: [3, 7]}
	rate: {min: 1e-3, max: 1e-2, scale: "log"}
}
