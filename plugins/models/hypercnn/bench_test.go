package hypercnn

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/models/internal/nntest"
	"rf-exp.example/rf-exp.git/sdk"
)

const classes = 3

// draws returns the draws from the paper's Table 2 that bench/ compares with PyTorch.
func draws(t testing.TB) (requests []sdk.ModelRequest) {
	t.Helper()
	content, err := os.ReadFile("testdata/draws.json")
	if err != nil {
		t.Fatal(err)
	}
	var all []struct {
		Length, Streams, Batch int
		Model                  json.RawMessage
	}
	if err := json.Unmarshal(content, &all); err != nil {
		t.Fatal(err)
	}
	for _, draw := range all {
		req := nntest.Request(string(draw.Model), sdk.Shape{draw.Length, 2, draw.Streams}, classes, 1)
		req.Batch = draw.Batch
		requests = append(requests, req)
	}
	return requests
}

func BenchmarkBuild(b *testing.B) {
	requests := draws(b)
	for i := 0; b.Loop(); i++ {
		nntest.Build(b, Plugin, requests[i%len(requests)])
	}
}

// BenchmarkTrain also reports the rate that the network's description expects.
func BenchmarkTrain(b *testing.B) {
	for i, req := range draws(b) {
		b.Run(fmt.Sprintf("draw%02d", i), func(b *testing.B) {
			net, batch := nntest.Build(b, Plugin, req), nntest.Noise(req.Input, req.Batch, classes, 0)
			nntest.Benchmark(b, req.Batch, func() { nntest.Train(b, net, batch) })
			b.ReportMetric(1/net.Describe().SecondsPerWindow, "expected-windows/s")
		})
	}
}
