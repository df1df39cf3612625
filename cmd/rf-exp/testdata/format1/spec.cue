name: "format1"
source: {use: "simulation", sets: 1, days: 1, samples: 2560}
windows: {length: 32, count: 600}
split: by: "time"
features: [{use: "spectrum"}]
task: use: "protocol"
model: {use: "cnn", layers: [{conv: {filters: 2, size: 3, pool: 4}}, {dense: units: 4}], rate: 0.01}
train: {epochs: 2, batch: 32}
