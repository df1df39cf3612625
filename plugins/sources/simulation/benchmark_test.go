package simulation

import (
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

var benchmarkScenes = []struct {
	name, fields string
	window       int32
}{
	{"powder", `samples: 5300000`, 1024},
	{"tgax-demo", `preset: "tgax", waveforms: 100, samples: 10240`, 512},
	{"bench-demo", `preset: "bench", waveforms: 100, samples: 10240`, 512},
	{"tgax-paper", `preset: "tgax"`, 512},
	{"bench-paper", `preset: "bench"`, 512},
}

// touchAll reads one sample of every recording, which makes all waveforms.
func touchAll(b *testing.B, c sdk.Collection) {
	spans := make([]sdk.Span, len(c.Recordings))
	for i := range spans {
		spans[i] = sdk.Span{Recording: int32(i), Samples: 1}
	}
	readSpans(b, c, spans...)
}

func BenchmarkOpen(b *testing.B) {
	req := request(b, `preset: "tgax"`, 1)
	for b.Loop() {
		if _, err := new(source).Open(b.Context(), req); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkRead reads training batches of random windows. It also reports the time to make all waveforms.
func BenchmarkRead(b *testing.B) {
	const windows = 128
	for _, scene := range benchmarkScenes {
		b.Run(scene.name, func(b *testing.B) {
			c := open(b, scene.fields, 1)
			b.ResetTimer()
			touchAll(b, c)
			making, first, rng := b.Elapsed(), c.Recordings[0], random.New(1, "windows")
			req := sdk.ReadRequest{Spans: make([]sdk.Span, windows), Out: make([]float32, windows*int(scene.window)*2*first.Streams)}
			for b.Loop() {
				for i := range req.Spans {
					offset := rng.Int64N(first.Samples - int64(scene.window))
					req.Spans[i] = sdk.Span{Recording: rng.Int32N(int32(len(c.Recordings))), Offset: offset, Samples: scene.window}
				}
				if err := c.Reader.Read(b.Context(), req); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*windows), "µs/window")
			b.ReportMetric(making.Seconds(), "s-to-make")
		})
	}
}
