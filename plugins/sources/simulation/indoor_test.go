package simulation

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk"
)

// antennas returns the whole of a recording.
func antennas(t *testing.T, c sdk.Collection, recording int) [][]complex128 {
	t.Helper()
	r := c.Recordings[recording]
	return radiotest.Streams(readSpans(t, c, sdk.Span{Recording: int32(recording), Samples: int32(r.Samples)}), r.Streams)
}

func TestDefaultsGiveThePapersCounts(t *testing.T) {
	for fields, want := range map[string]string{
		`preset: "tgax"`:                 "1500 of 102400 x 6 at 2e+07 Hz around 5e+09 Hz",
		`preset: "tgax", waveforms: 300`: "900 of 171008 x 6 at 2e+07 Hz around 5e+09 Hz",
		`preset: "bench"`:                "1500 of 32768 x 3 at 1e+07 Hz around 2.495e+09 Hz",
	} {
		recordings, labels := open(t, fields, 1).Recordings, map[string]string{}
		for _, r := range recordings {
			labels[r.Name] = r.Labels.String()
			radiotest.Equal(t, "marked as simulated", r.Simulated, true)
		}
		r := recordings[0]
		radiotest.Equal(t, fields, fmt.Sprintf("%d of %d x %d at %g Hz around %g Hz", len(labels), r.Samples, r.Streams, r.SampleRateHz, r.CenterHz), want)
		for name, protocol := range map[string]string{"4G-17": "4G", "5G-0": "5G NR", "WiFi-299": "802.11ac"} {
			radiotest.Equal(t, name, labels[name], "protocol="+protocol+", waveform="+name)
		}
	}
}

// The signal is taken from a fresh source at 100 dB, so this also shows that it does not depend on the SNR.
func TestSNRIsDeliveredWithFreshNoise(t *testing.T) {
	for _, preset := range []string{`"tgax"`, `"bench", hardware: iqGainDB: 0`} {
		fields := "waveforms: 2, samples: 20000, preset: " + preset
		clean, s := open(t, fields+", snrDB: 100", 1), &source{}
		for recording, r := range clean.Recordings {
			signal := slices.Concat(antennas(t, clean, recording)...)
			var noises [][]complex128
			for _, snrDB := range []float64{-10, 1.5, 20} {
				noise := slices.Concat(antennas(t, reopen(t, s, fmt.Sprint(fields, ", snrDB: ", snrDB), 1), recording)...)
				cmplxs.Sub(noise, signal)
				radiotest.Near(t, preset+" "+r.Name, decibels(radiotest.Power(signal)/radiotest.Power(noise)), snrDB, 0.1)
				noises = append(noises, noise[:r.Samples], noise[r.Samples:2*r.Samples])
			}
			for _, other := range noises[1:] {
				radiotest.Near(t, "noise of another antenna or SNR", radiotest.Correlation(noises[0], other), 0, 0.03)
			}
		}
	}
}

func TestSamplesDoNotDependOnCutsOrOnWhatIsKept(t *testing.T) {
	for _, preset := range []string{"tgax", "bench"} {
		// The first twelve recordings are the same in both, and only the smaller scene fits expandBytes.
		fields := fmt.Sprintf("preset: %q, samples: 3000, waveforms: ", preset)
		expanded, compact := open(t, fields+"12", 1), open(t, fields+"10000", 1)
		checkCuts(t, expanded, compact, 1500)
		checkCuts(t, compact, expanded, 1500)
	}
}

func TestLevelsFollowShadowingAndNotProtocol(t *testing.T) {
	const waveforms = 100
	for _, preset := range []string{"tgax", "bench"} {
		c := open(t, fmt.Sprintf("preset: %q, waveforms: %d, samples: 300, snrDB: 60", preset, waveforms), 1)
		for first := 0; first < len(c.Recordings); first += waveforms {
			levelsDB := make([]float64, waveforms)
			for i := range levelsDB {
				levelsDB[i] = decibels(radiotest.Power(slices.Concat(antennas(t, c, first+i)...)))
			}
			mean, deviation := stat.MeanStdDev(levelsDB, nil)
			radiotest.Near(t, preset+" mean level, "+c.Recordings[first].Name, mean, 0, 1.2)
			radiotest.Near(t, preset+" deviation: 3 dB, and fading", deviation, 3.3, 0.7)
		}
	}
}

func TestOnlyTheWideReceiverSeesTheBandEdges(t *testing.T) {
	const waveforms = 10
	// Of 32 bands, the 16th spans 9.375 to 10 MHz at 20 MS/s. NR fills a quarter of it. The others reach it
	// only with side lobes, which are wider for Wi-Fi.
	for preset, wantDB := range map[string][3][2]float64{
		"tgax":  {{-60, -20}, {-8, -4}, {-25, -15}},
		"bench": {{-3, 1}, {-3, 1}, {-3, 1}},
	} {
		c := open(t, fmt.Sprintf("preset: %q, waveforms: %d, samples: 10240, snrDB: 60", preset, waveforms), 1)
		for protocol, want := range wantDB {
			var x []complex128
			for i := range waveforms {
				x = append(x, slices.Concat(antennas(t, c, protocol*waveforms+i)...)...)
			}
			bands := bandsDB(x)
			level := bands[15] - floats.Sum(bands[10:13])/3
			radiotest.Near(t, fmt.Sprint(preset, " edge of protocol ", protocol), level, (want[0]+want[1])/2, (want[1]-want[0])/2)
		}
	}
}

func TestCellStreamsKeepTheirSymbolsWhole(t *testing.T) {
	const fftSize, prefix = 2048, 144
	c, err := decodeConfig(request(t, `preset: "tgax"`, 1).Config)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range c.Widebands(1, 5e9, 0)[:2] {
		x := p.Draw(1, 2*30720+fftSize)
		repeated := 0
		for n := range 2 * 30720 {
			if cmplx.Abs(x[n]-x[n+fftSize]) < 1e-9 {
				repeated++
			}
		}
		radiotest.Equal(t, p.Protocol+", prefix samples in 2 ms", repeated, 2*(cellular.SubframeSymbols*prefix+2*16))
		radiotest.Equal(t, p.Protocol+", a shorter stream starts alike", slices.Equal(p.Draw(1, 100), x[:100]), true)
	}
}

func TestWhatChangesAnIndoorRecording(t *testing.T) {
	const small = `preset: "bench", waveforms: 1, samples: 5000, `
	base := open(t, small, 1)
	for fields, recording := range map[string]int{
		`cellular: modulation: "qpsk"`: 0, `nr: cdmGroups: 1, cellular: load: 0.5`: 1, `wifi: gapUs: 34`: 2,
		`hardware: iqGainDB: 0`: 2, `hardware: clockPPM: 0`: 2, `hardware: leakageDBc: max: -50`: 2,
		`hardware: phaseNoiseDeg: min: 0`: 2, `hardware: backoffDB: min: 0`: 2,
	} {
		radiotest.Equal(t, "unchanged by "+fields, slices.Equal(antennas(t, open(t, small+fields, 1), recording)[0], antennas(t, base, recording)[0]), false)
	}
	radiotest.Equal(t, "unchanged by the seed", slices.Equal(antennas(t, open(t, small, 2), 0)[0], antennas(t, base, 0)[0]), false)
}

func TestASilentStretchGivesNumbers(t *testing.T) {
	c := open(t, `preset: "tgax", waveforms: 5, samples: 10, cellular: {load: 0, controlLoad: 0}, wifi: gapUs: 1000`, 1)
	for recording, r := range c.Recordings {
		radiotest.Equal(t, r.Name+" holds NaN", math.IsNaN(radiotest.Power(antennas(t, c, recording)[0])), false)
	}
}
