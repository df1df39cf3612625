package channel

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/stat/distuv"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
)

func cleanLink() Link {
	return Link{Paths: Multipath{{0, 1}}, CarrierHz: 2.685e9, SampleRateHz: 7.68e6, SignalRMS: 1}
}

func read(r *Reception, offset int64, samples int) []complex128 {
	values := make([]float32, 2*samples)
	r.Read(values, offset)
	return radiotest.Complex(values)
}

// A tone must come out as one unbroken tone, moved by both offsets, over many loops and far into the recording.
func TestClockErrorMovesCarrierAndSampleRate(t *testing.T) {
	link := cleanLink()
	link.Transmitter.ClockErrorPPM, link.Receiver.ClockErrorPPM = 1.5, -0.5
	const carrierOffsetHz = 5370
	// The last two tones are the edges of LTE and of Wi-Fi.
	for turnsPerSample, worstDB := range map[float64]float64{0: -40, 0.1: -40, -0.293: -40, 0.406: -26} {
		r := link.Receive(tone(1000, turnsPerSample), 1)
		want := turnsPerSample*(1+2e-6) + carrierOffsetHz/link.SampleRateHz
		var gains []complex128
		for offset := int64(0); offset < 5_300_000; offset += 53_017 {
			x := radiotest.Shifted(read(r, offset, 2500), -want)
			cmplxs.Scale(cmplx.Rect(1, -2*math.Pi*want*float64(offset)), x)
			gains = append(gains, x...)
		}
		cmplxs.AddConst(-amplitudeAt(gains, 0), gains)
		if errorDB := 10 * math.Log10(radiotest.Power(gains)); errorDB > worstDB {
			t.Errorf("a tone at %g of the sample rate is off by %.1f dB", turnsPerSample, errorDB)
		}
	}
}

func TestLevelsAreDelivered(t *testing.T) {
	link := cleanLink()
	link.Paths, link.SignalRMS, link.NoiseRMS = Multipath{{0, 7}}, 0.02, 0.01
	x := read(link.Receive(tone(1000, 0.1), 1), 0, 200_000)
	signal := power(amplitudeAt(x, 0.1))
	radiotest.Near(t, "signal", math.Sqrt(signal), 0.02, 0.0002)
	radiotest.Near(t, "noise", math.Sqrt(radiotest.Power(x)-signal), 0.01, 0.0001)
}

func noise(seed uint64, samples int) []complex128 {
	link := cleanLink()
	link.SignalRMS, link.NoiseRMS = 0, 1
	return read(link.Receive(tone(1000, 0), seed), 0, samples)
}

func TestNoiseIsGaussian(t *testing.T) {
	const samples = 1 << 21
	x := noise(1, samples)
	radiotest.Near(t, "power", radiotest.Power(x), 1, 4/math.Sqrt(samples))
	share := func(what string, want float64, holds func(complex128) bool) {
		got := float64(cmplxs.Count(holds, x)) / samples
		radiotest.Near(t, "share with "+what, got, want, 4*math.Sqrt(want*(1-want)/samples))
	}
	component := distuv.Normal{Sigma: math.Sqrt(0.5)}
	for limit := -2.75; limit < 3; limit += 0.25 {
		below := component.CDF(limit)
		share(fmt.Sprint("I < ", limit), below, func(z complex128) bool { return real(z) < limit })
		share(fmt.Sprint("Q < ", limit), below, func(z complex128) bool { return imag(z) < limit })
		share(fmt.Sprint("both < ", limit), below*below, func(z complex128) bool { return max(real(z), imag(z)) < limit })
	}
	for _, limit := range []float64{0.01, 1, 5, 9, 11} { // The last two lie beyond the table.
		share(fmt.Sprint("power > ", limit), math.Exp(-limit), func(z complex128) bool { return power(z) > limit })
	}
}

func TestNoiseNeverRepeats(t *testing.T) {
	const samples = 1 << 17
	x := noise(1, 2*samples)
	others := map[string][]complex128{"another seed": noise(2, samples)}
	for _, lag := range []int{1, 2, 3, blockSamples, 1000, noiseAngles, noiseRadii, 1 << 16} {
		others[fmt.Sprint("lag ", lag)] = x[lag:][:samples]
	}
	for name, other := range others {
		radiotest.Near(t, name, radiotest.Correlation(x[:samples], other), 0, 3.5/math.Sqrt(samples))
	}
}
