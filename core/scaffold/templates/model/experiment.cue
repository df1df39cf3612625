name: "{{.Name}}"
source: {use: "simulation", sets: 1, samples: 20000}
windows: {length: 128, count: 1500}
features: [{use: "normalize"}]
task: use: "protocol"
model: {use: "./{{.Program}}", lags: 16}
train: {epochs: 3, batch: 32}
