package survey

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func noise(name string, n int) []complex128 {
	draw, x := random.New(1, name), make([]complex128, n)
	for i := range x {
		x[i] = complex(draw.NormFloat64(), draw.NormFloat64())
	}
	return x
}

func turn(cycles float64) complex128 { return cmplx.Rect(1, 2*math.Pi*cycles) }

func TestPeriod(t *testing.T) {
	const n = 1 << 16
	payload, hiss := noise("payload", n), noise("hiss", n)
	// bursts has the first samples of every 5,000 from one waveform, and the rest from another.
	bursts := func(length int, rest complex128) func(int) complex128 {
		return func(i int) complex128 {
			if i%5000 < length {
				return payload[i%5000]
			}
			return rest * payload[i]
		}
	}
	for _, c := range []struct {
		name   string
		sample func(i int) complex128
		want   int
	}{
		{"a loop with a frequency offset", func(i int) complex128 { return payload[i%7680] * turn(0.0123*float64(i)) }, 7680},
		{"a loop at an SNR of 3 dB", func(i int) complex128 { return payload[i%7680] + 0.6*hiss[i] }, 7680},
		{"a loop that fits one and a half times", func(i int) complex128 { return payload[i%43000] }, 43000},
		{"a short loop", func(i int) complex128 { return payload[i%300] }, 1200},
		{"one burst again and again", bursts(2000, 0), 5000},
		{"a preamble before new payloads", bursts(400, 1), 0},
		{"a loop on a strong offset", func(i int) complex128 { return payload[i%7680] + 5 }, 7680},
		{"new payloads", func(i int) complex128 { return payload[i] }, 0},
		{"a tone", func(i int) complex128 { return 10 * turn(0.01*float64(i)) }, 0},
		{"an offset", func(int) complex128 { return 10 }, 0},
		{"only noise", func(int) complex128 { return 0 }, 0},
	} {
		x := make([]complex128, n)
		for i := range x {
			x[i] = c.sample(i) + 0.1*hiss[i]
		}
		if got := Period(x); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
	for _, length := range []int{0, 1, 4095, 4096, 9000} {
		if silent, fresh := Period(make([]complex128, length)), Period(payload[:length]); silent != 0 || fresh != 0 {
			t.Errorf("%d samples: got %d for silence, and %d for noise", length, silent, fresh)
		}
	}
}

func TestDescribeFindsAToneThatHops(t *testing.T) {
	x := make([]complex128, SignalSamples)
	for i := range x {
		if x[i] = 0.1 * turn(0.25*float64(i)); i >= len(x)*3/4 {
			x[i] = 0.1 * turn(-0.125*float64(i))
		}
	}
	var s results.Signal
	Describe(&s, x)
	total := 0.0
	for _, level := range s.SpectrumDB {
		total += math.Pow(10, float64(level)/10)
	}
	if peak := slices.Index(s.SpectrumDB, slices.Max(s.SpectrumDB)); peak != 192 || math.Abs(total/0.01-1) > 0.02 {
		t.Errorf("the peak is in bin %d, and the power %g; want 192 and 0.01", peak, total)
	}
	strongest := func(column []byte) int { return slices.Index(column, slices.Min(column)) }
	if first, last := strongest(s.Spectrogram[0]), strongest(s.Spectrogram[mostColumns-1]); first != 48 || last != 24 {
		t.Errorf("the tone goes from bin %d to %d; want 48 to 24", first, last)
	}
}
