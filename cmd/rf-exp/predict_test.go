package main

import (
	"encoding/binary"
	"math"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// writeTone writes a noisy tone as cf32.
func (w workspace) writeTone(name string, toneHz, rateHz float64, samples int) {
	draw := random.New(1, name)
	var values []float32
	for i := range samples {
		sin, cos := math.Sincos(2 * math.Pi * toneHz * float64(i) / rateHz)
		values = append(values, float32(cos+0.1*draw.NormFloat64()), float32(sin+0.1*draw.NormFloat64()))
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, values)
	w.write(name, raw)
}

func (w workspace) predict(args ...string) (found results.Prediction) {
	text, _ := w.run(append([]string{"predict", "--json"}, args...)...)
	w.decode([]byte(text), &found)
	return found
}

func TestPredictResamplesToTheModelsRate(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.writeTone("low.cf32", 50e3, 1e6, 50_000)
	w.writeTone("high.cf32", 200e3, 1e6, 50_000)
	w.write("tones.cue", []byte(`
source: {use: "files", recordings: [for name in ["low", "high"] {path: name + ".cf32", sampleRateHz: 1e6, labels: protocol: name}]}
windows: length: 128
split: by: "time"
features: [{use: "normalize"}]
task: use: "protocol"
model: use: "paper-cnn"
train: {epochs: 6, batch: 16}`))
	w.run("run", "tones.cue", "--out", "out")

	// At 4 MS/s the high tone has the very samples that the low one had in training.
	w.writeTone("fast.cf32", 200e3, 4e6, 10_000)
	found := w.predict("out", "fast.cf32", "--rate", "4e6", "--each-window")
	r, sum := found.Recordings[0], 0.0
	for _, window := range r.Each {
		sum += window.Confidence
	}
	if r.Path != "fast.cf32" || r.Class != "high" || r.ResampledToHz != 1e6 || r.Windows != 19 || r.Each[18].Start != 18*512 || math.Abs(r.Confidence-sum/19) > 1e-9 || found.Simulated {
		t.Errorf("got %+v", r)
	}

	w.writeTone("short.cf32", 200e3, 1e6, 110)
	found = w.predict("out", "low.cf32", "short.cf32", "--rate", "1e6")
	if low, short := found.Recordings[0], found.Recordings[1]; low.Class != "low" || low.Confidence < 0.9 || low.Windows != 390 || low.Each != nil || short.Class != "high" || short.Windows != 1 {
		t.Errorf("got %+v", found.Recordings)
	}
}
