package monitor

import (
	"bytes"
	"context"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"sync"
	"testing"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// scene is air in which noise has the power 1.
type scene struct {
	rateHz  float64
	draw    *rand.Rand
	samples []complex128
	bursts  []burst
}

type burst struct {
	class        string
	startS, endS float64
}

func newScene(t *testing.T, rateHz float64) *scene {
	return &scene{rateHz: rateHz, draw: random.New(1, t.Name())}
}

func (s *scene) seconds() float64 { return float64(len(s.samples)) / s.rateHz }

func (s *scene) gaussian() complex128 {
	return complex(s.draw.NormFloat64()/math.Sqrt2, s.draw.NormFloat64()/math.Sqrt2)
}

func (s *scene) quiet(seconds float64) {
	for range int(seconds * s.rateHz) {
		s.samples = append(s.samples, s.gaussian())
	}
}

// send adds symbols with LTE's cyclic prefix, whose power leans to the upper or the lower half of the band.
func (s *scene) send(class string, snrDB, seconds float64) {
	const symbol, prefix = 512, 36
	first, start := len(s.samples), s.seconds()
	s.quiet(seconds)
	turn, amplitude := map[string]complex128{"upper": 1i, "lower": -1i}[class], complex(math.Pow(10, snrDB/20)/math.Sqrt2, 0)
	var white [symbol]complex128
	for n := range s.samples[first:] {
		at := n % (symbol + prefix)
		for i := 0; at == 0 && i < symbol; i++ {
			white[i] = s.gaussian()
		}
		s.samples[first+n] += amplitude * (white[at%symbol] + turn*white[(at+symbol-1)%symbol])
	}
	s.bursts = append(s.bursts, burst{class, start, s.seconds()})
}

// drift changes the receiver's gain evenly from start to end.
func (s *scene) drift(dB float64) {
	for n := range s.samples {
		s.samples[n] *= complex(math.Exp(math.Ln10*dB/20*float64(n)/float64(len(s.samples))), 0)
	}
}

// receive gives the scene a cheap receiver's faults: a drooping band, a DC offset that settles, and spurs.
func (s *scene) receive() {
	var filtered, before complex128
	for n, x := range s.samples {
		filtered, before = 0.3*filtered+(x+before)/2, x
		s.samples[n] = filtered + complex(3+4*math.Exp(-float64(n)/4000), -2)
		for _, turns := range []float64{0.0625, 0.125, -0.3117} {
			s.samples[n] += cmplx.Rect(0.2, 2*math.Pi*turns*float64(n))
		}
	}
}

func (s *scene) values() []float32 {
	values := make([]float32, 0, 2*len(s.samples))
	for _, x := range s.samples {
		values = append(values, float32(real(x)), float32(imag(x)))
	}
	return values
}

// halves is a model that tells which half of the band a window leans to. A deaf one always says "lower".
type halves struct {
	deaf   bool
	logits []float32
}

func (h *halves) Release() {}

func (h *halves) Score(_ context.Context, windows []float32, rows []sdk.Row) ([]float32, error) {
	h.logits = h.logits[:0]
	for i := range rows {
		window := windows[i*len(windows)/len(rows):][:len(windows)/len(rows)]
		var turning, energy float32
		for n := 2; n < len(window); n += 2 {
			turning, energy = turning+window[n+1]*window[n-2]-window[n]*window[n-1], energy+window[n]*window[n]
		}
		if h.deaf {
			turning = -energy
		}
		h.logits = append(h.logits, -10*turning/energy, 10*turning/energy)
	}
	return h.logits, nil
}

// log is an output that keeps all that it is given.
type log struct {
	mutex   sync.Mutex
	events  []Event
	notices []string
}

func (l *log) Event(e Event) error {
	l.events = append(l.events, e)
	return nil
}

func (l *log) Notice(text string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.notices = append(l.notices, text)
}

// newMonitor returns a monitor of raw samples, with the default settings and the model halves.
func newMonitor(t *testing.T, raw []byte, recording sdk.Recording) (*Monitor, *log) {
	t.Helper()
	input, err := Bytes(bytes.NewReader(raw), recording, Stated{})
	if err != nil {
		t.Fatal(err)
	}
	format, _ := input.Open(t.Context())
	cutter, err := dataset.NewCutter(recording, 1024, [][]float64{{0}, {0}})
	if err != nil {
		t.Fatal(err)
	}
	out := &log{}
	return &Monitor{Input: input, Format: format, Output: out, Gap: DefaultGap, Model: Model{
		Classes: []string{"lower", "upper"}, Cutter: cutter, Batch: 50, Start: func(context.Context) (Scorer, error) { return &halves{}, nil },
	}}, out
}

func (s *scene) monitor(t *testing.T) (*Monitor, *log) {
	t.Helper()
	return newMonitor(t, sampleformat.AppendCF32(nil, s.values(), 1), sdk.Recording{Format: "cf32", SampleRateHz: s.rateHz, Streams: 1})
}

func run(t *testing.T, m *Monitor) Summary {
	t.Helper()
	summary, err := m.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

// check demands one final event for each burst and no other, with edges within a tolerance.
func (s *scene) check(t *testing.T, events []Event, toleranceS float64) {
	t.Helper()
	var found []burst
	for _, e := range events {
		if !e.Ongoing {
			found = append(found, burst{e.Class, e.StartS, e.StartS + e.DurationS})
		}
	}
	if len(found) != len(s.bursts) {
		t.Fatalf("got %d events, %.5v; want %d, %.5v", len(found), found, len(s.bursts), s.bursts)
	}
	for i, want := range s.bursts {
		if got := found[i]; got.class != want.class || max(math.Abs(got.startS-want.startS), math.Abs(got.endS-want.endS)) > toleranceS {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
