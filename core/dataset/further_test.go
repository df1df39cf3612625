package dataset

import (
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestNoWaveformCrossesIntoAFurtherTestSet(t *testing.T) {
	for seed := range uint64(20) {
		recordings, task := study(3, 10, each(5000))
		for _, r := range recordings {
			r.Labels["waveform"] = r.Name
		}
		s := newSpec(600, spec.Split{By: "waveform", Validation: 0.2})
		s.Seed = seed
		d := mustSplit(t, s, recordings, task)

		// The same waveforms at another gain: under other names, in another order, less one, and with the
		// classes numbered otherwise.
		others, otherTask := slices.Clone(recordings[1:]), sdk.Classification{Head: sdk.Head{Classes: []string{"class2", "class1", "class0"}}}
		slices.Reverse(others)
		for i := range others {
			others[i].Name += "-at-another-gain"
			otherTask.Targets = append(otherTask.Targets, int32(slices.Index(otherTask.Head.Classes, "class"+others[i].Labels["class"])))
		}
		further, err := d.Further(s, others, otherTask)
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{}
		for _, w := range slices.Concat(d.Windows(Train), d.Windows(Validation)) {
			seen[recordings[w.Recording].Labels["waveform"]] = true
		}
		for _, w := range further.Windows(Test) {
			if labels := others[w.Recording].Labels; seen[labels["waveform"]] || d.Head.Classes[w.Class] != "class"+labels["class"] {
				t.Fatalf("seed %d: window %+v of %v was seen in training, or has the wrong class", seed, w, labels)
			}
		}
		if len(seen) != 24 || len(further.Windows(Test)) != 120 {
			t.Fatalf("seed %d: %d waveforms seen, %d further windows", seed, len(seen), len(further.Windows(Test)))
		}
	}
}

func TestAFurtherSetOfTheSameLayoutHasTheSameWindows(t *testing.T) {
	recordings, task := study(3, 10, each(5000))
	s := newSpec(600, spec.Split{Validation: 0.2})
	d := mustSplit(t, s, recordings, task)
	if further, err := d.Further(s, recordings, task); err != nil || !slices.Equal(further.Windows(Test), d.Windows(Test)) {
		t.Errorf("other windows, or %v", err)
	}
}

func TestAFurtherSetFollowsTheHoldOutAndSaysWhatItLeavesOut(t *testing.T) {
	recordings, task := study(2, 8, each(5000))
	for by, note := range map[string]bool{"set": false, "recording": true} {
		s := newSpec(600, spec.Split{By: by, Validation: 0.2, HoldOut: sdk.Labels{"day": "2"}})
		d := mustSplit(t, s, recordings, task)
		further, err := d.Further(s, recordings, task)
		if err != nil || !slices.Equal(further.Windows(Test), d.Windows(Test)) || strings.Contains(strings.Join(further.Notes, ""), "these names: r0, r2") != note {
			t.Errorf("by %s: got %v, %+v", by, err, further)
		}
	}
}

func TestRatesThatGoWithClassesAreNotedAndNotExceeded(t *testing.T) {
	recordings, task := study(2, 1, each(5000))
	recordings[1].SampleRateHz = 2e6
	s := newSpec(0, spec.Split{By: "time"})
	d := mustSplit(t, s, recordings, task)
	if !strings.Contains(strings.Join(d.Notes, ""), "differ in sample rate (1 MS/s and 2 MS/s)") {
		t.Errorf("notes: %q", d.Notes)
	}
	others := []sdk.Recording{{Name: "fast", Samples: 5000, Streams: 1, SampleRateHz: 9e6}, recordings[1]}
	if _, err := d.Further(s, others, task); err == nil || !strings.Contains(err.Error(), "fast: it is at 9 MS/s") {
		t.Errorf("got %v", err)
	}
}

func TestFurtherSetsThatWouldLeakAreRefused(t *testing.T) {
	recordings, task := study(2, 1, each(5000))
	s := newSpec(0, spec.Split{By: "window"})
	d := mustSplit(t, s, recordings, task)
	if _, err := d.Further(s, recordings, task); err == nil || !strings.Contains(err.Error(), "has nothing to test on") {
		t.Errorf("the same recordings: got %v", err)
	}

	others := slices.Clone(recordings)
	others[0].Name, others[1].Name, task.Head.Classes = "copy", "stranger", []string{"class0", "new"}
	further, err := d.Further(s, others, task)
	if err != nil || len(further.Notes) != 2 || further.Count(Test) != 10 {
		t.Fatalf("one class known and one not: got %v, %+v", err, further)
	}
	if err := d.CheckFurtherCopies([]string{"a", "b"}, further, []string{"b", "c"}); err == nil || !strings.Contains(err.Error(), "copy holds the same samples as r1") {
		t.Errorf("a copy: got %v", err)
	}
}
