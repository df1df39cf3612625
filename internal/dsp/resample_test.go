package dsp

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"
)

// resampleTone returns the largest distance between a resampled unit tone and gain times the true one.
func resampleTone(build func(fromHz, toHz float64) *Resampler, fromHz, toHz, toneHz, gain float64) float64 {
	const n = 300
	r := build(fromHz, toHz)
	var in []float32
	for i := range r.InputLength(n) {
		sin, cos := math.Sincos(2 * math.Pi * toneHz * float64(i-r.Delay()) / fromHz)
		in = append(in, float32(cos), float32(sin))
	}
	out := make([]float32, 2*n)
	r.Resample(out, in, 2)
	worst := 0.0
	for i := range n {
		want := cmplx.Rect(gain, 2*math.Pi*toneHz*float64(i)/toHz)
		worst = max(worst, cmplx.Abs(complex128(complex(out[2*i], out[2*i+1]))-want))
	}
	return worst
}

func TestResamplerKeepsThePassBand(t *testing.T) {
	for _, rates := range [][2]float64{{19.2e6, 7.68e6}, {5e6, 7.68e6}, {30.72e6, 20e6}, {250e6, 7.68e6}} {
		for _, share := range []float64{0, 0.1, -0.3, 0.46} {
			toneHz := share * min(rates[0], rates[1])
			if off := resampleTone(NewResampler, rates[0], rates[1], toneHz, 1); off > 2e-3 {
				t.Errorf("%v: a tone at %g Hz is off by %g", rates, toneHz, off)
			}
		}
	}
}

func TestResamplerStopsAliases(t *testing.T) {
	for _, share := range []float64{0.54, -0.7, 1.1} {
		if left := resampleTone(NewResampler, 19.2e6, 7.68e6, share*7.68e6, 0); 20*math.Log10(left) > -65 {
			t.Errorf("a tone at %g of the new rate is left at %.1f dB", share, 20*math.Log10(left))
		}
	}
}

func TestSharpResamplerKeepsAllOfNRAndStopsItsAliases(t *testing.T) {
	for toneHz, gain := range map[float64]float64{0: 1, 9e6: 1, 9.54e6: 1, -9.54e6: 1, 10.46e6: 0, -10.46e6: 0, 14e6: 0} {
		if offDB := 20 * math.Log10(resampleTone(NewSharpResampler, 30.72e6, 20e6, toneHz, gain)); offDB > -65 {
			t.Errorf("a tone at %g Hz is off by %.1f dB", toneHz, offDB)
		}
	}
}

func BenchmarkResample(b *testing.B) {
	for _, fromHz := range []float64{5e6, 19.2e6, 20e6} {
		b.Run(fmt.Sprint(fromHz), func(b *testing.B) {
			r := NewResampler(fromHz, 7.68e6)
			in, out := make([]float32, 2*r.InputLength(1024)), make([]float32, 2*1024)
			for b.Loop() {
				r.Resample(out, in, 2)
			}
		})
	}
}
