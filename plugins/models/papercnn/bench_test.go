package papercnn

import (
	"testing"

	"rf-exp.example/rf-exp.git/plugins/models/internal/nntest"
)

const paperBatch = 256

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		build(b, paperShape, 12, 1)
	}
}

func BenchmarkTrain(b *testing.B) {
	net, req := build(b, paperShape, 12, 1), nntest.Noise(paperShape, paperBatch, 12, 0)
	nntest.Benchmark(b, paperBatch, func() { nntest.Train(b, net, req) })
}

func BenchmarkPredict(b *testing.B) {
	net, req := build(b, paperShape, 12, 1), nntest.Noise(paperShape, paperBatch, 12, 0)
	nntest.Benchmark(b, paperBatch, func() { nntest.Predict(b, net, req.Batch, 12) })
}
