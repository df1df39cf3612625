package papercnn

import "testing"

const paperBatch = 256

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		build(b, paperShape, 12, 1)
	}
}

func BenchmarkTrain(b *testing.B) {
	net, req := build(b, paperShape, 12, 1), noise(paperShape, paperBatch, 12, 0)
	benchmarkBatches(b, func() { train(b, net, req) })
}

func BenchmarkPredict(b *testing.B) {
	net, req := build(b, paperShape, 12, 1), noise(paperShape, paperBatch, 12, 0)
	benchmarkBatches(b, func() { predict(b, net, req.Batch, 12) })
}

func benchmarkBatches(b *testing.B, batch func()) {
	batch() // The first one allocates.
	b.ReportAllocs()
	for b.Loop() {
		batch()
	}
	b.ReportMetric(float64(b.N*paperBatch)/b.Elapsed().Seconds(), "windows/s")
}
