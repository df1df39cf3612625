package simulation

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
)

var loopSamples = map[string]int{"4G": 76800, "5G": 76800, "WiFi": 50000}

func decibels(power float64) float64 { return 10 * math.Log10(power) }

func TestPowerAndPaddingGiveNoProtocolAway(t *testing.T) {
	c := open(t, "snrDB: {min: 15, max: 15}", 1)
	want := powderNoiseRMS * powderNoiseRMS * (1 + math.Pow(10, 1.5))
	for _, site := range powderSites {
		for prefix, samples := range loopSamples {
			name := prefix + "_Day_1_" + site + "_s1"
			x := read(t, c, name, 2*samples)
			radiotest.Near(t, name+", level in dB", decibels(radiotest.Power(x)/want), 0, 0.2)
			// Padding would fall to the noise, 15 dB down. Synchronisation symbols dip far less.
			quietest := math.Inf(1)
			for stretch := range slices.Chunk(x, 100) {
				quietest = min(quietest, radiotest.Power(stretch))
			}
			radiotest.Near(t, name+", quietest 100 samples in dB", decibels(quietest/want), 0, 9)
		}
	}
}

// bandsDB returns the power in each of 32 bands, from 0 Hz up through the negative frequencies.
func bandsDB(x []complex128) []float64 {
	const size, bands = 512, 32
	fft, levels := fourier.NewCmplxFFT(size), make([]float64, bands)
	for stretch := range slices.Chunk(x, size) {
		bins := fft.Coefficients(nil, window.HannComplex(slices.Clone(stretch)))
		for band := range levels {
			levels[band] += radiotest.Power(bins[band*size/bands:][:size/bands])
		}
	}
	for band, level := range levels {
		levels[band] = decibels(level)
	}
	return levels
}

func TestSpectrumFollowsSiteAndDayAndNotProtocol(t *testing.T) {
	c := open(t, "snrDB: {min: 20, max: 20}", 1)
	widestGapDB := func(a, b string) (gap float64) {
		other := bandsDB(read(t, c, b, 76800))
		for band, level := range bandsDB(read(t, c, a, 76800)) {
			if band != 150/16 { // Only LTE has a subcarrier 150.
				gap = max(gap, math.Abs(level-other[band]))
			}
		}
		return gap
	}
	for _, site := range powderSites {
		radiotest.Near(t, "LTE against NR from "+site, widestGapDB("4G_Day_1_"+site+"_s1", "5G_Day_1_"+site+"_s2"), 0, 1)
	}
	for _, other := range []string{"4G_Day_2_bes_s1", "4G_Day_1_meb_s1"} {
		radiotest.Equal(t, other+" has another channel", widestGapDB("4G_Day_1_bes_s1", other) > 3, true)
	}
}

func TestPayloadsLoopAndAreSharedOnlyOnRequest(t *testing.T) {
	const clean = "snrDB: {min: 30, max: 30}, hardware: clockPPM: 0"
	own, shared := open(t, clean, 1), open(t, clean+`, payload: "shared"`, 1)
	for prefix, samples := range loopSamples {
		first, second := prefix+"_Day_1_bes_s1", prefix+"_Day_1_bes_s2"
		x := read(t, own, first, 2*samples)
		radiotest.Near(t, prefix+" a loop later", radiotest.Correlation(x[:samples], x[samples:]), 1, 0.01)
		likeness, _ := align(x[:samples], read(t, own, second, samples))
		radiotest.Near(t, prefix+" with own payloads", likeness, 0, 0.2)

		likeness, lag := align(read(t, shared, first, samples), read(t, shared, second, samples))
		radiotest.Near(t, prefix+" with a shared payload", likeness, 1, 0.3) // Starts differ by fractions of a sample too.
		radiotest.Equal(t, prefix+" starts elsewhere", lag != 0, true)
	}
}

// align finds the circular shift at which two loops correlate best.
func align(a, b []complex128) (correlation float64, lag int) {
	fft := fourier.NewCmplxFFT(len(a))
	product := fft.Coefficients(nil, a)
	cmplxs.MulConj(product, fft.Coefficients(nil, b))
	sums := fft.Sequence(nil, product)
	lag = cmplxs.MaxAbsIdx(sums)
	return cmplx.Abs(sums[lag]) / float64(len(a)) / float64(len(a)) / math.Sqrt(radiotest.Power(a)*radiotest.Power(b)), lag
}

func TestOnlyARadiosClockChangesBetweenDays(t *testing.T) {
	h := hardware{IQGainDB: 0.3, ClockPPM: 2, LeakageDBc: interval{-50, -30}}
	first, second := h.radio(1, "bes", 1), h.radio(1, "bes", 2)
	radiotest.Equal(t, "the clock moved", first.ClockErrorPPM != second.ClockErrorPPM, true)
	radiotest.Near(t, "clock error", second.ClockErrorPPM, first.ClockErrorPPM, 0.2)
	second.ClockErrorPPM = first.ClockErrorPPM
	radiotest.Equal(t, "the other faults", second, first)
	radiotest.Equal(t, "another radio's mixer differs", h.radio(1, "meb", 1).IQ != first.IQ, true)
}
