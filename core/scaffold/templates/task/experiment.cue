name: "{{.Name}}"
source: {use: "simulation", sets: 1, samples: 20000}
windows: {length: 128, count: 1500}
features: [{use: "normalize"}]
task: {use: "./{{.Program}}", value: "802.11a"}
model: use: "paper-cnn"
train: {epochs: 3, batch: 32}
