package main

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// toneBursts gives cf32 noise of unit power, with a tone 20 dB above it for a share of every 20,000 samples.
func toneBursts(seed uint64, cycles, duty float64, samples int) []byte {
	return tone(seed, cycles, samples, func(n int) float64 { return map[bool]float64{true: 10}[float64((n+10_000)%20_000) < duty*20_000] })
}

func tone(seed uint64, cycles float64, samples int, amplitude func(n int) float64) []byte {
	draw, values := random.New(seed, "tone"), []float32{}
	for n := range samples {
		x := cmplx.Rect(amplitude(n), 2*math.Pi*cycles*float64(n)) + complex(draw.NormFloat64(), draw.NormFloat64())/math.Sqrt2
		values = append(values, float32(real(x)), float32(imag(x)))
	}
	return sampleformat.AppendCF32(nil, values, 1)
}

const tonesSpec = `
source: {use: "files", recordings: [{path: "data", pattern: "{transmitter}-*", sampleRateHz: 1e6}]}
windows: {length: 64, count: 1200}
features: [{use: "spectrum"}]
task: use: "transmitter"
model: {use: "cnn", layers: [{dense: units: 16}], rate: 0.01}
train: {epochs: 3, batch: 32}
calibration: unknownShare: 0.1
`

// trainTones trains a model in "out" on two tones, each on the air for 5% of the time.
func (w workspace) trainTones() string {
	for i := range 10 {
		w.write(fmt.Sprintf("data/%s-%d.cf32", []string{"high", "low"}[i%2], i), toneBursts(uint64(i), []float64{0.1, -0.1}[i%2], 0.05, 200_000))
	}
	w.write("tones.cue", []byte(tonesSpec))
	tables, _ := w.run("run", "tones.cue", "--out", "out")
	return tables
}

func TestIdleAirIsLeftOutAndCounted(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.mustContain(w.trainTones(), "Left out as idle air")
	if run := w.results("out").Runs[0]; run.Test.Accuracy < 0.93 || math.Abs(float64(run.Windows.Idle)/31_250-0.945) > 0.01 {
		t.Errorf("the accuracy is %g, and %d of 31,250 windows are idle", run.Test.Accuracy, run.Windows.Idle)
	}
	w.run("run", "tones.cue", "--out", "kept", "--set", "windows.skipIdle=false")
	if run := w.results("kept").Runs[0]; run.Test.Accuracy > 0.7 || run.Windows.Idle > 0 {
		t.Errorf("with idle air kept, got %+v", run.Windows)
	}

	w.write("new/1-bursts.cf32", toneBursts(99, -0.1, 0.05, 64_000))
	w.write("new/2-zeros.cf32", make([]byte, 8*64_000))
	w.write("new/3-under-the-noise.cf32", tone(99, 0.1, 64_000, func(int) float64 { return 0.5 }))
	w.write("new/4-dropout.cf32", append(make([]byte, 8*32_000), tone(99, 0.1, 32_000, func(int) float64 { return 10 })...))
	for i, want := range []struct {
		class   string
		windows int
	}{{"low", 51}, {"unknown", 0}, {"", 1000}, {"high", 500}} {
		r := w.predict("out", "new", "--rate", "1e6").Recordings[i]
		if want.class != "" && r.Class != want.class || max(r.Windows-want.windows, want.windows-r.Windows) > 5 || r.Windows+r.IdleWindows != 1000 {
			t.Errorf("got %+v, want %+v", r, want)
		}
	}
}
