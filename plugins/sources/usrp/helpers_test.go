package usrp

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"rf-exp.example/rf-exp.git/plugins/sources/usrp/usrptest"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8") // These tests mostly wait for a radio's clock. The command line still wins.
	m.Run()
}

// rig is a fake device with a journal, and a folder for its recordings.
type rig struct {
	*testing.T
	dir string
}

// onRig runs a test where it may load libuhd. Its name gets into the device string, so it may have no comma.
func onRig(t *testing.T, body func(rig)) {
	t.Parallel()
	usrptest.Run(t, func() { body(rig{t, t.TempDir()}) })
}

func (r rig) path(name string) string { return filepath.Join(r.dir, name) }

func (r rig) device(keys string) string {
	return fmt.Sprintf("%s,journal=%s,unplugged=%s,%s", usrptest.Device, r.path("journal"), r.path("unplugged"), keys)
}

// config gives the fake some keys, and the source some fields in CUE. The rate is 1 MS/s unless they set it.
func (r rig) config(keys, fields string) sdk.Config {
	for name, value := range map[string]string{"sampleRateHz": "1e6", "centerHz": "2.495e9"} {
		if !strings.Contains(" "+fields, " "+name+":") {
			fields = name + ": " + value + ", " + fields
		}
	}
	return resolve(r, fmt.Sprintf("device: %q, %s", r.device(keys), fields))
}

// resolve fills in the schema's defaults, as the runner does.
func resolve(t testing.TB, fields string) sdk.Config {
	t.Helper()
	context := cuecontext.New()
	config, err := context.CompileString(Plugin.Schema).LookupPath(cue.ParsePath("#Config")).Unify(context.CompileString(fields)).MarshalJSON()
	must(t, err)
	return config
}

func (r rig) listen(keys, fields string) sdk.Stream {
	r.Helper()
	s, err := source{}.Listen(r.Context(), sdk.ListenRequest{Config: r.config(keys, fields)})
	must(r, err)
	return s
}

func (r rig) request(config sdk.Config) sdk.RecordRequest {
	return sdk.RecordRequest{
		Config: config, Seed: 1, Dir: r.path("recordings"),
		Granted: []string{"transmit"}, Progress: func(int64, int64, string) {},
	}
}

func (r rig) record(config sdk.Config) error { return source{}.Record(r.Context(), r.request(config)) }

func (r rig) open(config sdk.Config) sdk.Collection {
	r.Helper()
	found, err := source{}.Open(r.Context(), r.request(config).OpenRequest)
	must(r, err)
	return found
}

// capture records, and demands that nothing is left pending.
func (r rig) capture(config sdk.Config) sdk.Collection {
	r.Helper()
	must(r, r.record(config))
	found := r.open(config)
	if found.Pending {
		r.Fatal("recordings are still pending")
	}
	return found
}

func (r rig) journal() string {
	text, _ := os.ReadFile(r.path("journal")) // There is none until the device is made.
	return string(text)
}

// mustBeFreed demands that the radio was stopped, drained and freed, in that order.
func (r rig) mustBeFreed() {
	r.Helper()
	if journal := r.journal(); !strings.HasSuffix(journal, "stop\ndrained\nrx freed\nfreed\n") {
		r.Errorf("the radio was not stopped, drained and freed:\n%s", journal)
	}
}

// counter checks the fake's `signal=count`, by which every sample tells its true time and its board.
type counter struct {
	testing.TB
	boards []int
	// zero is the count at index 0, once known.
	zero *int64
}

func (c *counter) check(index int64, samples []float32) {
	c.Helper()
	const period = 1 << 24
	streams := len(c.boards)
	if c.zero == nil {
		c.zero = new(int64(samples[0]) - index + period)
	}
	for ; len(samples) > 0; index, samples = index+1, samples[2*streams:] {
		for s, board := range c.boards {
			if want := (*c.zero + index) % period; int64(samples[s]) != want || int(samples[streams+s]) != board {
				c.Fatalf("sample %d of stream %d is count %.0f of board %.0f, want %d of %d", index, s, samples[s], samples[streams+s], want, board)
			}
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustSay(t testing.TB, said any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(said), want) {
			t.Errorf("no %q in: %v", want, said)
		}
	}
}

func mustBeNear(t testing.TB, what string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, slack)
	}
}
