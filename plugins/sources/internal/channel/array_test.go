package channel

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/stat"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func cleanArrayLink() ArrayLink {
	return ArrayLink{Room: office(ModelD, 3.8), Receivers: make([]Radio, 6), WaveformRateHz: 30.72e6, SampleRateHz: 20e6, GainDB: 58}
}

// receiveTone returns each antenna's samples, nearly free of noise.
func receiveTone(a *Array, toneHz float64, samples int, seed uint64) [][]complex128 {
	out := make([]float32, samples*2*len(a.link.Receivers))
	a.Receive(tone(a.WaveformSamples(samples), toneHz/a.link.WaveformRateHz), samples, seed).Read(out, 0, 100)
	return radiotest.Streams(out, len(a.link.Receivers))
}

// The samples must show the response of the paths that were drawn, up to a turn that all antennas share.
func TestAntennasReceiveWhatThePathsGive(t *testing.T) {
	a := NewArray(cleanArrayLink(), 1)
	for toneHz, worstDB := range map[float64]float64{0: -50, 3e6: -50, -7e6: -50, 9e6: -40, 9.54e6: -30, -9.54e6: -30} {
		var misses, wants []complex128
		for seed := range uint64(20) {
			rng := random.New(seed, "paths")
			level := Amplitude(58 - a.fading.drawLossDB(rng))
			got, want := make([]complex128, 6), make([]complex128, 6)
			for tap, gains := range a.fading.drawGains(rng) {
				cmplxs.AddScaled(want, cmplx.Rect(level, -2*math.Pi*toneHz*ModelD.delaysNs[tap]/1e9), gains)
			}
			for antenna, x := range receiveTone(a, toneHz, 200, seed) {
				got[antenna] = amplitudeAt(x, toneHz/20e6)
			}
			cmplxs.AddScaled(got, -cmplx.Rect(1, cmplx.Phase(cmplxs.Dot(want, got))), want)
			misses, wants = append(misses, got...), append(wants, want...)
		}
		errorDB := 10 * math.Log10(radiotest.Power(misses)/radiotest.Power(wants))
		if t.Logf("a tone at %g Hz is off by %.1f dB", toneHz, errorDB); errorDB > worstDB {
			t.Errorf("want %g dB at most", worstDB)
		}
	}
}

func TestReceiversShareAClock(t *testing.T) {
	link := cleanArrayLink()
	link.Transmitter.ClockErrorPPM, link.Receivers[0].ClockErrorPPM, link.Receivers[1].ClockErrorPPM = 15, -5, 30
	for antenna, x := range receiveTone(NewArray(link, 1), 8e6, 50_000, 1) {
		const wantHz = 8e6 + 160 + 100e3 // 20 ppm of the tone, and of the carrier.
		radiotest.Near(t, fmt.Sprint("antenna ", antenna), radiotest.Correlation(x, tone(len(x), wantHz/20e6)), 1, 1e-4)
	}
}

func TestEachReceiverHasItsOwnFaults(t *testing.T) {
	link := cleanArrayLink()
	link.Receivers[1].IQ = IQImbalance{GainDB: 0.2, PhaseDeg: 1}
	link.Receivers[2].Leakage = complex(Amplitude(-30), 0)
	link.Receivers[3].PhaseNoise = PhaseNoise{RMSDeg: 1.5, BandwidthHz: 100e3}
	x := receiveTone(NewArray(link, 1), 2e6, 50_000, 1)
	meanPower := 0.0
	for _, antenna := range x {
		meanPower += radiotest.Power(antenna) / 6
	}
	jitterDeg := func(x []complex128) float64 {
		x, phases := radiotest.Shifted(x, -0.1), make([]float64, len(x))
		for n := range x {
			phases[n] = cmplx.Phase(x[n]/x[0]) * 180 / math.Pi
		}
		return stat.StdDev(phases, nil)
	}
	radiotest.Near(t, "the clean receiver's error, degrees", jitterDeg(x[0]), 0, 0.05)
	radiotest.Near(t, "image, dBc", levelDB(x[1], -0.1, 0.1), -36.80, 0.05)
	radiotest.Near(t, "leakage, dBc", 10*math.Log10(power(amplitudeAt(x[2], 0))/meanPower), -30, 0.1)
	radiotest.Near(t, "phase noise, degrees", jitterDeg(x[3]), 1.5, 0.1)
}
