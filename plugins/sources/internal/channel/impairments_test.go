package channel

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/stat"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func tone(samples int, turnsPerSample float64) []complex128 {
	return radiotest.Shifted(slices.Repeat([]complex128{1}, samples), turnsPerSample)
}

// amplitudeAt measures one frequency of x.
func amplitudeAt(x []complex128, turnsPerSample float64) complex128 {
	return cmplxs.Dot(tone(len(x), turnsPerSample), x) / complex(float64(len(x)), 0)
}

// levelDB compares the power at one frequency with that at another.
func levelDB(x []complex128, at, against float64) float64 {
	return 10 * math.Log10(power(amplitudeAt(x, at))/power(amplitudeAt(x, against)))
}

func TestImageAndLeakageOfEitherRadio(t *testing.T) {
	faulty := Radio{IQ: IQImbalance{GainDB: 0.2, PhaseDeg: 1}, Leakage: cmplx.Rect(Amplitude(-30), 1)}
	for name, radios := range map[string][2]Radio{"transmitter": {faulty, {}}, "receiver": {{}, faulty}} {
		link := cleanLink()
		link.Transmitter, link.Receiver, link.SignalRMS = radios[0], radios[1], 0.01
		x := read(link.Receive(tone(1000, 0.1), 1), 0, 1000)
		radiotest.Near(t, name+"'s image, dBc", levelDB(x, -0.1, 0.1), -36.80, 0.01)
		radiotest.Near(t, name+"'s leakage, dBc", levelDB(x, 0, 0.1), -30, 0.3)
	}
}

func TestPhaseNoise(t *testing.T) {
	noise := PhaseNoise{RMSDeg: 1.5, BandwidthHz: 20e3}
	var starts, ends []float64
	for seed := range uint64(2000) {
		x := tone(100, 0)
		noise.apply(x, 1e6, random.New(seed, "jitter"))
		starts, ends = append(starts, cmplx.Phase(x[0])), append(ends, cmplx.Phase(x[len(x)-1]))
	}
	radiotest.Near(t, "rms, degrees", stat.StdDev(starts, nil)*180/math.Pi, 1.5, 0.08)
	radiotest.Near(t, "correlation across the loop's seam", stat.Correlation(starts, ends, nil), math.Exp(-2*math.Pi*0.02), 0.02)
}

func TestAmplifier(t *testing.T) {
	saturation := complex(math.Sqrt(10), 0)
	x := []complex128{0, 0.01i, saturation, -3 * saturation}
	Amplifier{BackoffDB: 10, Smoothness: 2}.apply(x)
	want := []complex128{0, 0.01i, saturation / cmplx.Pow(2, 0.25), -3 * saturation / cmplx.Pow(82, 0.25)}
	radiotest.StartsNear(t, "output", x, want, 1e-5)
}

func TestDistortionOutsideTheBandDoesNotFoldBack(t *testing.T) {
	link := cleanLink()
	link.Transmitter.Amplifier = Amplifier{BackoffDB: 8, Smoothness: 1}
	loop := tone(1000, 0.1)
	cmplxs.Add(loop, tone(1000, 0.37))
	x := read(link.Receive(loop, 1), 0, 1000)
	radiotest.Near(t, "third-order product in the band, dBc", levelDB(x, -0.17, 0.1), -25, 5)
	radiotest.Equal(t, "its twin at 0.64 is absent from −0.36", levelDB(x, -0.36, 0.1) < -60, true)
}

func TestTDLC(t *testing.T) {
	const draws = 4000
	profile := TDLC(300e-9)
	delays, powers := make([]float64, len(profile)), make([]float64, len(profile))
	total, faded := 0.0, 0.0
	for seed := range uint64(draws) {
		var response complex128
		for i, path := range profile.Draw(random.New(seed, "paths")) {
			delays[i] = path.DelayS
			powers[i] += power(path.Gain)
			response += path.Gain
		}
		total += power(response)
		if power(response) < 0.1 {
			faded++
		}
	}
	radiotest.Near(t, "rms delay spread, ns", stat.PopStdDev(delays, powers)*1e9, 300, 4)
	radiotest.Near(t, "mean power", total/draws, 1, 0.05)
	radiotest.Near(t, "Rayleigh's share of 10 dB fades", faded/draws, 1-math.Exp(-0.1), 0.015)
}

func TestAnEchoDelaysByAFractionOfASample(t *testing.T) {
	link := cleanLink()
	link.Paths = Multipath{{0, 1}, {2.5 / link.SampleRateHz, 0.5i}}
	loop := tone(1000, 0.1)
	cmplxs.Add(loop, tone(1000, -0.1))
	// At ±0.1 the echo is a quarter turn late, so it adds to one tone and takes from the other.
	radiotest.Near(t, "difference, dB", levelDB(read(link.Receive(loop, 1), 0, 1000), 0.1, -0.1), 20*math.Log10(1.5/0.5), 0.01)
}
