name: "{{.Name}}"
source: {use: "./{{.Program}}", snrDB: 10}
windows: {length: 128, count: 1500}
features: [{use: "normalize"}]
task: use:  "protocol"
model: use: "paper-cnn"
train: {epochs: 3, batch: 32}
