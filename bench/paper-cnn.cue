// Paper 1's model, window and batch, on simulated signals.
name: "bench-paper-cnn"
seed: 1
source: use: "simulation"
windows: {length: 1024, count: 12000}
split: {by: "window", validation: 0.04, test: 0.2}
features: [{use: "normalize", method: "rms"}, {use: "iq-mag-phase"}]
task: use:  "joint"
model: use: "paper-cnn"
train: batch: 256
