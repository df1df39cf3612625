package simulation

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// request fills in the schema's defaults around the given CUE fields, as the runner does.
func request(t testing.TB, fields string, seed uint64) sdk.OpenRequest {
	t.Helper()
	value := cuecontext.New().CompileString(Plugin.Schema + "\nconfig: #Config & {" + fields + "}")
	config, err := value.LookupPath(cue.ParsePath("config")).MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return sdk.OpenRequest{Config: config, Seed: seed}
}

// open uses a source of its own, which has made nothing yet.
func open(t testing.TB, fields string, seed uint64) sdk.Collection {
	t.Helper()
	return reopen(t, &source{}, fields, seed)
}

func reopen(t testing.TB, s *source, fields string, seed uint64) sdk.Collection {
	t.Helper()
	c, err := s.Open(t.Context(), request(t, fields, seed))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func readSpans(t testing.TB, c sdk.Collection, spans ...sdk.Span) []float32 {
	t.Helper()
	values := 0
	for _, span := range spans {
		values += 2 * int(span.Samples) * c.Recordings[span.Recording].Streams
	}
	out := make([]float32, values)
	if err := c.Reader.Read(t.Context(), sdk.ReadRequest{Spans: spans, Out: out}); err != nil {
		t.Error(err)
	}
	return out
}

// read returns the start of the named recording.
func read(t *testing.T, c sdk.Collection, name string, samples int) []complex128 {
	t.Helper()
	index := slices.IndexFunc(c.Recordings, func(r sdk.Recording) bool { return r.Name == name })
	return radiotest.Complex(readSpans(t, c, sdk.Span{Recording: int32(index), Samples: int32(samples)}))
}

func TestDefaultsDescribePOWDER(t *testing.T) {
	recordings := map[string]sdk.Recording{}
	for _, r := range open(t, "", 1).Recordings {
		recordings[r.Name] = r
		if !r.Simulated || r.Path != "" || r.Streams != 1 || r.Samples != 153600 || r.CenterHz != 2.685e9 {
			t.Errorf("got %+v", r)
		}
	}
	radiotest.Equal(t, "distinct names", len(recordings), 120)
	for name, want := range map[string]struct {
		labels string
		rateHz float64
	}{
		"4G_Day_1_bes_s1":      {"day=1, protocol=4G, set=1, transmitter=bes", 7.68e6},
		"5G_Day_2_browning_s3": {"day=2, protocol=5G NR, set=3, transmitter=browning", 7.68e6},
		"WiFi_Day_2_meb_s5":    {"day=2, protocol=802.11a, set=5, transmitter=meb", 5e6},
	} {
		radiotest.Equal(t, name, recordings[name].Labels.String(), want.labels)
		radiotest.Equal(t, name, recordings[name].SampleRateHz, want.rateHz)
	}
}

func TestSamplesDoNotDependOnHowReadsAreCut(t *testing.T) {
	const fields = "samples: 5300000, days: 1, sets: 1"
	checkCuts(t, open(t, fields, 1), open(t, fields, 1), 100_000)
}

// checkCuts reads random spans of the first twelve recordings, at once from whole and in pieces from cut.
func checkCuts(t *testing.T, whole, cut sdk.Collection, longest int32) {
	t.Helper()
	rng := random.New(1, "cuts")
	for range 100 {
		span := sdk.Span{
			Recording: rng.Int32N(12),
			Offset:    rng.Int64N(whole.Recordings[0].Samples - int64(longest)),
			Samples:   rng.Int32N(longest),
		}
		var pieces []sdk.Span
		rest := span
		for range 4 {
			piece := rest
			piece.Samples = rng.Int32N(rest.Samples + 1)
			pieces = append(pieces, piece)
			rest.Offset, rest.Samples = rest.Offset+int64(piece.Samples), rest.Samples-piece.Samples
		}
		end := readSpans(t, cut, rest)
		if !slices.Equal(append(readSpans(t, cut, pieces...), end...), readSpans(t, whole, span)) {
			t.Fatalf("the pieces %v differ from the whole %v", pieces, span)
		}
	}
}

func TestFirstReadsMayOverlap(t *testing.T) {
	spans := []sdk.Span{{Recording: 0, Samples: 300}, {Recording: 40, Samples: 300}, {Recording: 80, Samples: 300}}
	want, c := readSpans(t, open(t, "", 1), spans...), open(t, "", 1)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() { radiotest.Equal(t, "same samples", slices.Equal(readSpans(t, c, spans...), want), true) })
	}
	readers.Wait()
}

func TestWhatChangesARecording(t *testing.T) {
	changes := map[string]string{
		`snrDB: max: 6`: "4G", `delaySpreadNs: 0`: "4G", `payload: "shared"`: "WiFi",
		`cellular: load: 0.5`: "5G", `cellular: controlLoad: 0`: "4G", `cellular: modulation: "qpsk"`: "4G",
		`lte: subframe5: "empty"`: "4G", `nr: additionalDMRS: 0`: "5G", `nr: cdmGroups: 1`: "5G",
		`wifi: ratesMbps: [6]`: "WiFi", `wifi: gapUs: 106`: "WiFi",
		`hardware: iqGainDB: 0`: "WiFi", `hardware: iqPhaseDeg: 0`: "WiFi", `hardware: clockPPM: 0`: "WiFi",
		`hardware: leakageDBc: max: -50`: "WiFi", `hardware: phaseNoiseDeg: min: 0`: "WiFi", `hardware: backoffDB: min: 0`: "WiFi",
	}
	base := open(t, "", 1)
	same := func(c sdk.Collection, prefix string) bool {
		name := prefix + "_Day_2_honors_s2"
		return slices.Equal(read(t, c, name, 1000), read(t, base, name, 1000))
	}
	for _, fields := range slices.Sorted(maps.Keys(changes)) {
		radiotest.Equal(t, "unchanged by "+fields, same(open(t, fields, 1), changes[fields]), false)
	}
	radiotest.Equal(t, "unchanged by the seed", same(open(t, "", 2), "4G"), false)
	radiotest.Equal(t, "unchanged by the collection's size", same(open(t, "days: 3, sets: 2, samples: 1000", 1), "5G"), true)
}

func TestOneSNRIsARangeOfOne(t *testing.T) {
	plain, ranged := open(t, "snrDB: 10", 1), open(t, "snrDB: {min: 10, max: 10}", 1)
	radiotest.Equal(t, "same samples", slices.Equal(read(t, plain, "4G_Day_1_bes_s1", 100), read(t, ranged, "4G_Day_1_bes_s1", 100)), true)
}

func TestASceneIsKeptUntilItsSignalsWouldChange(t *testing.T) {
	const small = `preset: "tgax", waveforms: 1, samples: 100, `
	var s source
	var before *scene
	for _, step := range []struct {
		fields string
		seed   uint64
		kept   bool
	}{
		{small, 1, false},
		{small, 1, true},
		{small + "snrDB: -5", 1, true},
		{small, 2, false},
		{small + "cellular: load: 0.5", 2, false},
		{"snrDB: 10", 2, false},
		{"snrDB: 10", 2, true},
		{"snrDB: 11", 2, false},
	} {
		c, first := reopen(t, &s, step.fields, step.seed), sdk.Span{Samples: 100}
		radiotest.Equal(t, "scene kept for "+step.fields, s.scene == before, step.kept)
		radiotest.Equal(t, "as from a fresh source", slices.Equal(readSpans(t, c, first), readSpans(t, open(t, step.fields, step.seed), first)), true)
		before = s.scene
	}
}

func TestBadConfigurationNamesItsField(t *testing.T) {
	for fields, path := range map[string]string{
		"snrDB: min: 30":                                "snrDB",
		"hardware: leakageDBc: max: -60":                "hardware.leakageDBc",
		"hardware: phaseNoiseDeg: max: 0":               "hardware.phaseNoiseDeg",
		"hardware: backoffDB: min: 20":                  "hardware.backoffDB",
		"wifi: ratesMbps: [6, 7]":                       "wifi.ratesMbps[1]",
		`waveforms: 10`:                                 "waveforms",
		`preset: "tgax", days: 1`:                       "days",
		`preset: "tgax", sets: 1`:                       "sets",
		`preset: "tgax", hardware: clockPPM: 0`:         "hardware",
		`preset: "tgax", snrDB: {min: 0, max: 5}`:       "snrDB",
		`preset: "tgax", waveforms: 2`:                  "samples",
		`preset: "tgax", samples: 1000000`:              "samples",
		`preset: "bench", payload: "own"`:               "payload",
		`preset: "bench", delaySpreadNs: 0`:             "delaySpreadNs",
		`preset: "bench", wifi: ratesMbps: [6]`:         "wifi.ratesMbps",
		`preset: "bench", hardware: backoffDB: min: 20`: "hardware.backoffDB",
		"wifi: ratesMbps: []":                           "wifi.ratesMbps",
	} {
		_, err := new(source).Open(t.Context(), request(t, fields, 1))
		if bad, ok := errors.AsType[*sdk.ConfigError](err); !ok || bad.Path != path {
			t.Errorf("%s: got %v, want a ConfigError at %s", fields, err, path)
		}
	}
}

func TestBadReadsAreRefused(t *testing.T) {
	c := open(t, "samples: 100", 1)
	for span, want := range map[sdk.Span]string{
		{Recording: 120}:          "no recording 120",
		{Offset: -1, Samples: 1}:  "outside",
		{Offset: 96, Samples: 5}:  "outside",
		{Offset: 50, Samples: 50}: "room for 10",
	} {
		err := c.Reader.Read(t.Context(), sdk.ReadRequest{Spans: []sdk.Span{span}, Out: make([]float32, 10)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", span, err, want)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := c.Reader.Read(cancelled, sdk.ReadRequest{Spans: []sdk.Span{{}}}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancellation: got %v", err)
	}
}
