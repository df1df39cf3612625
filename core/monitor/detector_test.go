package monitor

import (
	"context"
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/sdk"
)

var classes = []string{"lower", "upper"}

// busy sends bursts of 10 ms and more, on 80% of the air.
func (s *scene) busy(count int, snrsDB ...float64) {
	s.quiet(0.01)
	for i := range count {
		seconds := 0.01 + 0.005*s.draw.Float64()
		s.send(classes[s.draw.IntN(2)], snrsDB[i%len(snrsDB)], seconds)
		s.quiet(seconds / 4 * (0.25 + 1.5*s.draw.Float64()))
	}
}

func TestEachBurstIsOneEvent(t *testing.T) {
	for name, fill := range map[string]func(s *scene){
		"noise":              func(s *scene) { s.quiet(0.2) },
		"a receiver's noise": func(s *scene) { s.quiet(0.2); s.receive() },
		"noise that rises":   func(s *scene) { s.quiet(0.1); s.drift(10) },
		"noise that falls":   func(s *scene) { s.quiet(0.1); s.drift(-10) },
		"noise that drops out": func(s *scene) {
			s.quiet(0.1)
			clear(s.samples[:50_000])
			clear(s.samples[400_000:450_000])
		},
		"clicks": func(s *scene) {
			s.quiet(0.05)
			for n := 10_000; n < len(s.samples); n += 10_001 {
				s.samples[n], s.samples[n+1] = 1000, -1000
			}
		},
		"zeros":           func(s *scene) { s.samples = make([]complex128, 300_000) },
		"a constant":      func(s *scene) { s.samples = slices.Repeat([]complex128{0.3 - 0.7i}, 300_000) },
		"3 dB":            func(s *scene) { s.busy(12, 3) },
		"strong and weak": func(s *scene) { s.busy(12, 50, 3, 20) },
		"a real receiver": func(s *scene) { s.busy(12, 4, 20); s.receive() },
		"a rising floor":  func(s *scene) { s.busy(15, 3, 20); s.drift(10) },
		"a falling floor": func(s *scene) { s.busy(15, 3, 20); s.drift(-10) },
		"packets of 0.2 ms": func(s *scene) {
			for i := range 40 {
				s.quiet(0.4e-3 + 1e-3*s.draw.Float64())
				s.send(classes[i%2], 3, 0.2e-3)
			}
			s.quiet(1e-3)
		},
		"bursts among zeros": func(s *scene) {
			for _, seconds := range []float64{0.2e-3, 0.05, 0.002} {
				s.samples = append(s.samples, make([]complex128, 300_000)...)
				s.send("upper", 30, seconds)
			}
		},
		"on from the first sample": func(s *scene) { s.send("upper", 3, 0.15) },
		"on at first, and then off": func(s *scene) {
			s.send("upper", 3, 0.08)
			s.busy(3, 3)
		},
		"on at first, for less than a frame": func(s *scene) { s.send("upper", 10, 0.005); s.quiet(0.05) },
		"a change with no gap": func(s *scene) {
			s.quiet(0.01)
			for i, snrDB := range []float64{10, 10, 30, 3, 3, 20} {
				s.send(classes[i%2], snrDB, 0.01)
			}
			s.quiet(0.01)
		},
		"a weak carrier after a strong one, with no noise in sight": func(s *scene) {
			s.send("upper", 30, 0.05)
			s.send("lower", 3, 0.08)
		},
		"a floor that rises under a carrier": func(s *scene) {
			s.quiet(0.01)
			s.send("upper", 10, 0.15)
			s.quiet(0.05)
			s.send("lower", 3, 0.01)
			s.drift(10)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, 7.68e6)
			fill(s)
			m, out := s.monitor(t)
			run(t, m)
			s.check(t, out.events, 0.15e-3)
		})
	}
}

func TestATransmissionThatGoesOnIsReportedEachSecond(t *testing.T) {
	s := newScene(t, 250e3)
	s.send("upper", 10, 3.5)
	m, out := s.monitor(t)
	summary := run(t, m)
	var got []string
	for _, e := range out.events {
		got = append(got, fmt.Sprintf("%d %g+%.1f %t %.0f dB", e.ID, e.StartS, e.DurationS, e.Ongoing, e.PowerDB))
	}
	want := []string{"1 0+1.0 true 10 dB", "1 0+2.0 true 10 dB", "1 0+3.0 true 10 dB", "1 0+3.5 false 10 dB"}
	if !slices.Equal(got, want) || summary != (Summary{Events: 1, Windows: 875_000 / 1024, ReadS: summary.ReadS}) {
		t.Errorf("got %q, %+v", got, summary)
	}
}

func TestAToneFromTheFirstSampleIsACarrier(t *testing.T) {
	s := newScene(t, 2e6)
	s.quiet(0.2)
	for n := range s.samples {
		s.samples[n] += cmplx.Rect(1.5, 0.7*float64(n))
	}
	s.bursts = []burst{{"upper", 0, 0.2}}
	m, out := s.monitor(t)
	run(t, m)
	s.check(t, out.events, 0)
}

func TestLastingNoiseBecomesTheFloorUnlessThatIsFixed(t *testing.T) {
	s := newScene(t, 100e3)
	s.quiet(18)
	for n := range s.samples[100_000:] {
		s.samples[100_000+n] *= 3
	}
	m, out := s.monitor(t)
	summary := run(t, m)
	if last := out.events[len(out.events)-1]; summary.Events != 1 || last.DurationS < activity.CoveredSeconds || last.DurationS > 15 || !strings.Contains(fmt.Sprint(out.notices), "floor is now 9.") {
		t.Errorf("got %+v, %q", last, out.notices)
	}
	m, out = s.monitor(t)
	m.FloorDB = new(0.0)
	run(t, m)
	if last := out.events[len(out.events)-1]; last.ID != 1 || math.Abs(last.DurationS-17) > 0.01 || out.notices != nil {
		t.Errorf("got %+v, %q", last, out.notices)
	}
}

func TestNoiseBelowOneStepOfAnIntegerFormatIsNoEvent(t *testing.T) {
	for _, sigma := range []float64{0.15, 0.2, 0.3, 0.5} {
		s := newScene(t, 2e6)
		raw := make([]byte, 1e6)
		for i := range raw {
			raw[i] = byte(128 + math.Round(sigma*s.draw.NormFloat64()))
		}
		m, out := newMonitor(t, raw, sdk.Recording{Format: "cu8", SampleRateHz: s.rateHz, Streams: 1})
		run(t, m)
		s.check(t, out.events, 0)
	}
}

func TestTheDetectorIgnoresHowSamplesAreCut(t *testing.T) {
	s := newScene(t, 7.68e6)
	s.busy(5, 3, 20)
	values := s.values()
	detect := func(cut func() int) (pieces [][3]any) {
		d := activity.NewDetector(activity.Settings{SampleRateHz: s.rateHz, Streams: 1, GapSamples: 1920}, func(p activity.Piece) {
			if !slices.Equal(p.Samples, values[2*p.Start:][:len(p.Samples)]) {
				t.Errorf("the piece at %d has other samples than the input", p.Start)
			}
			pieces = append(pieces, [3]any{p.Start, len(p.Samples), p.Last})
		})
		for rest := values; len(rest) > 0; {
			n := min(len(rest), cut())
			d.Feed(rest[:n])
			rest = rest[n:]
		}
		d.Finish()
		return pieces
	}
	whole, cut := detect(func() int { return len(values) }), detect(func() int { return 2 * s.draw.IntN(3000) })
	if len(whole) < 5 || !reflect.DeepEqual(whole, cut) {
		t.Errorf("got %v whole, and %v cut", whole, cut)
	}
}

// Each of these real recordings has a carrier on from its first sample to its last.
func TestRealCarriersAreNotTheFloor(t *testing.T) {
	for name, recording := range map[string]sdk.Recording{
		"powder/4G_Day_1_bes_s1.bin":                      {Format: "cf32", SampleRateHz: 7.69e6},
		"lte/f1815.3_s19.2_bw20_0.08s_hackrf-1.bin":       {Format: "ci8", SampleRateHz: 19.2e6},
		"lte/f796_s19.2_bw20_0.08s_hackrf.bin":            {Format: "ci8", SampleRateHz: 19.2e6},
		"lte/f806_s1.92_bw1.2_0.08s_rtlsdr.bin":           {Format: "cu8", SampleRateHz: 1.92e6},
		"nr/matlab5g_5MHz_scs15.cf32":                     {Format: "cf32", SampleRateHz: 7.68e6},
		"wifi/WiFi_air_X310_3123D52_14ft_run1.sigmf-data": {Format: "cf64", SampleRateHz: 5e6},
	} {
		raw, err := os.ReadFile(filepath.Join("../../../shared/captures", name))
		if err != nil {
			t.Skip(err)
		}
		recording.Streams = 1
		m, out := newMonitor(t, raw, recording)
		m.Model.Start = func(context.Context) (Scorer, error) { return &halves{deaf: true}, nil }
		summary, covered := run(t, m), 0.0
		for _, e := range out.events {
			covered += e.DurationS
		}
		if len(out.events) != 1 || covered < summary.ReadS-0.3e-3 {
			t.Errorf("%s: got %+v over %g s", name, out.events, summary.ReadS)
		}
	}
}
