name: "{{.Name}}"
source: {use: "simulation", sets: 1, samples: 20000}
windows: {length: 128, count: 1500}
features: [{use: "normalize"}, {use: "./{{.Program}}", lag: 1}]
task: use:  "protocol"
model: use: "paper-cnn"
train: {epochs: 3, batch: 32}
