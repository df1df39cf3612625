package main

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/core/results"
)

func TestStrangersAreUnknownInTestsPredictionsAndAlerts(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.trainTones()
	stranger := toneBursts(50, 0.3, 0.05, 200_000)
	w.write("data/stranger-1.cf32", stranger)
	tables, _ := w.run("run", "tones.cue", "--out", "open", "--set", `split.unknown.transmitter="stranger"`)
	w.mustContain(tables, "transmitter=stranger unknown", "AUROC")
	run := w.results("open").Runs[0]
	single, whole := run.Test.OverTime[0], run.Test.OverTime[len(run.Test.OverTime)-1]
	if last := run.Test.Classes[2]; last.Name != "unknown" || last.Support != 120 || *single.AUROC < 0.9 || math.Abs(single.Accuracy-run.Test.Accuracy) > 1e-9 || whole.Count != 3 || whole.Accuracy != 1 {
		t.Errorf("got %+v, with an AUROC of %g", run.Test, *single.AUROC)
	}
	// The strangers steer nothing.
	var with, without results.Model
	w.decode(w.read("open/models/0/model.json"), &with)
	w.decode(w.read("out/models/0/model.json"), &without)
	if with.WeightsSHA256 != without.WeightsSHA256 || !reflect.DeepEqual(with.Calibration, without.Calibration) {
		t.Error("the unknown recordings changed the model")
	}
	w.run("verify", "open", "--quick")

	if r := w.predict("out", "data/stranger-1.cf32", "--rate", "1e6").Recordings[0]; r.Class != "unknown" {
		t.Errorf("got %+v", r)
	}
	w.write("policy.cue", []byte(`rules: [{name: "high only", transmitter: "high"}]`))
	command := w.command("monitor", "out", "-", "--format", "cf32", "--rate", "1e6", "--json", "--policy", "policy.cue", "--start", "2026-03-08T09:30:00Z")
	command.Stdin = bytes.NewReader(slices.Concat(toneBursts(51, 0.1, 0.2, 20_000), toneBursts(52, -0.1, 0.2, 20_000), toneBursts(53, 0.3, 0.2, 20_000)))
	text, err := command.Output()
	var got []string
	for _, e := range w.events(string(text)) {
		got = append(got, fmt.Sprintf("%s %s %q", e.Time.Round(time.Millisecond).Format("15:04:05.000"), e.Class, e.Rule))
	}
	if want := []string{`09:30:00.010 high ""`, `09:30:00.030 low "unlisted"`, `09:30:00.050 unknown "unknown"`}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
