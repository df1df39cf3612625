package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// study has perClass recordings for each class, on two days, with as many sets as it takes.
func study(classes, perClass int, samples func() int64) ([]sdk.Recording, sdk.Classification) {
	var recordings []sdk.Recording
	var task sdk.Classification
	for class := range classes {
		task.Head.Classes = append(task.Head.Classes, fmt.Sprint("class", class))
		for i := range perClass {
			labels := sdk.Labels{"class": fmt.Sprint(class), "day": fmt.Sprint(1 + i%2), "set": fmt.Sprint(1 + i/2)}
			recordings = append(recordings, sdk.Recording{Name: fmt.Sprint("r", len(recordings)), Samples: samples(), Streams: 1, SampleRateHz: 1e6, Labels: labels})
			task.Targets = append(task.Targets, int32(class))
		}
	}
	return recordings, task
}

func each(samples int64) func() int64 { return func() int64 { return samples } }

func newSpec(count int, split spec.Split) *spec.Spec {
	split.By, split.Test = cmp.Or(split.By, "recording"), cmp.Or(split.Test, 0.2)
	return &spec.Spec{Seed: 1, Windows: spec.Windows{Length: 100, Count: count}, Split: split}
}

func mustSplit(t *testing.T, s *spec.Spec, recordings []sdk.Recording, task sdk.Classification) *Data {
	t.Helper()
	d, err := New(s, recordings, task)
	if err != nil {
		t.Fatalf("%+v %+v: %v", s.Windows, s.Split, err)
	}
	d.Windows(Train)
	return d
}

func TestNoSampleLiesInTwoParts(t *testing.T) {
	for trial := range 120 {
		draw := random.New(1, "trial", trial)
		recordings, task := study(2+draw.IntN(4), 6+draw.IntN(9), func() int64 { return 8000 + draw.Int64N(20000) })
		for i := range recordings {
			recordings[i].SampleRateHz *= float64(1 + i%3)
		}
		split := spec.Split{By: []string{"recording", "time", "window", "set"}[trial%4], Validation: []float64{0, 0.1, 0.25}[draw.IntN(3)], Test: 0.1 + 0.3*draw.Float64()}
		if draw.IntN(3) == 0 {
			split.HoldOut = sdk.Labels{"day": "2"}
		}
		s := newSpec([]int{0, 100 + draw.IntN(50)}[draw.IntN(2)], split)
		if split.By != "window" && draw.IntN(3) == 0 {
			s.Windows.Count = 9000 // Windows must overlap.
		}
		s.Seed, s.Windows.SampleRateHz = draw.Uint64(), []float64{0, 2e6}[draw.IntN(2)]
		d := mustSplit(t, s, recordings, task)
		checkSamplesApart(t, d)
		checkBalance(t, s, d)
		checkGroupsApart(t, s, d)
		if t.Failed() {
			t.Fatalf("trial %d: %+v %+v", trial, s.Windows, s.Split)
		}
	}
}

func checkSamplesApart(t *testing.T, d *Data) {
	owners := make([][]byte, len(d.Recordings))
	for i, r := range d.Recordings {
		owners[i] = make([]byte, r.Samples)
	}
	overlaps, seen := false, map[Window]bool{}
	for part, windows := range d.windows {
		for _, w := range windows {
			samples := owners[w.Recording][w.Offset:][:d.span(w.Recording)]
			for i, owner := range samples {
				if owner != 0 && owner != byte(part+1) || seen[w] {
					t.Errorf("window %+v is there twice, or shares a sample with another part", w)
					return
				}
				overlaps, samples[i] = overlaps || owner != 0, byte(part+1)
			}
			seen[w] = true
		}
	}
	if overlaps && !slices.Contains(d.Notes, overlapNote) {
		t.Error("windows overlap, and no note says so")
	}
}

func checkBalance(t *testing.T, s *spec.Spec, d *Data) {
	total := 0
	for part, windows := range d.windows {
		counts := make([]int, len(d.Head.Classes))
		for _, w := range windows {
			if counts[w.Class]++; d.Recordings[w.Recording].Labels["class"] != fmt.Sprint(w.Class) {
				t.Errorf("window %+v has the wrong class", w)
			}
		}
		if total += len(windows); slices.Max(counts)-slices.Min(counts) > 1 {
			t.Errorf("part %d is out of balance: %v", part, counts)
		}
	}
	if s.Windows.Count != 0 && total != s.Windows.Count || math.Abs(float64(len(d.windows[Test]))-s.Split.Test*float64(total)) > 0.5 {
		t.Errorf("%d windows, of which %d test", total, len(d.windows[Test]))
	}
}

func checkGroupsApart(t *testing.T, s *spec.Spec, d *Data) {
	partOf := map[string]int{}
	for part, windows := range d.windows {
		for _, w := range windows {
			r := d.Recordings[w.Recording]
			if s.Split.HoldOut != nil && (r.Labels["day"] == "2") != (Part(part) == Test) {
				t.Errorf("day %s is in part %d", r.Labels["day"], part)
			}
			group, grouped := map[string]string{"recording": r.Name, "set": r.Labels["set"]}[s.Split.By]
			if !grouped || s.Split.HoldOut != nil && Part(part) == Test {
				continue
			}
			if other, ok := partOf[group]; ok && other != part {
				t.Errorf("%s %s is in parts %d and %d", s.Split.By, group, other, part)
			}
			partOf[group] = part
		}
	}
}

func TestCountsAreSharesOfTheWhole(t *testing.T) {
	recordings, task := study(12, 10, each(100_000))
	for want, split := range map[[parts]int]spec.Split{
		{38000, 2000, 10000}: {By: "window", Validation: 0.04},
		{32000, 8000, 10000}: {HoldOut: sdk.Labels{"day": "2"}, Validation: 0.2},
	} {
		d := mustSplit(t, newSpec(50000, split), recordings, task)
		if got := [parts]int{len(d.windows[Train]), len(d.windows[Validation]), len(d.windows[Test])}; got != want {
			t.Errorf("%s: got %v, want %v", d.Split, got, want)
		}
	}
}

func TestRecordingsAreStratifiedByClass(t *testing.T) {
	recordings, task := study(12, 10, each(10_000))
	d := mustSplit(t, newSpec(0, spec.Split{Validation: 0.1}), recordings, task)
	for part, want := range []int{7, 1, 2} {
		used := map[int32]map[int32]bool{}
		for _, w := range d.windows[part] {
			if used[w.Class] == nil {
				used[w.Class] = map[int32]bool{}
			}
			used[w.Class][w.Recording] = true
		}
		for class := range int32(12) {
			if len(used[class]) != want {
				t.Errorf("part %d has %d recordings of class %d, want %d", part, len(used[class]), class, want)
			}
		}
	}
}

func TestTimeRunsFromTrainingToTest(t *testing.T) {
	recordings, task := study(2, 1, each(10_000))
	d := mustSplit(t, newSpec(0, spec.Split{By: "time", Validation: 0.1}), recordings, task)
	for part, bounds := range [][2]int64{{0, 7000}, {7000, 8000}, {8000, 10000}} {
		if want := int(bounds[1]-bounds[0]) / 100 * 2; len(d.windows[part]) != want {
			t.Errorf("part %d has %d windows, want all %d that fit", part, len(d.windows[part]), want)
		}
		if slices.ContainsFunc(d.windows[part], func(w Window) bool { return w.Offset < bounds[0] || w.Offset+100 > bounds[1] }) {
			t.Errorf("part %d has a window outside %v", part, bounds)
		}
	}
}

func TestNoWindowCrossesASegment(t *testing.T) {
	recordings, task := study(2, 1, each(10_000))
	recordings[0].Segments = []sdk.Segment{{Start: 50, Samples: 950}, {Start: 1000, Samples: 99}, {Start: 5000, Samples: 1234}}
	task.Targets = []int32{0, 0, 0, 1}
	d := mustSplit(t, newSpec(0, spec.Split{By: "window"}), recordings, task)
	for _, w := range slices.Concat(d.windows[:]...) {
		if w.Recording == 0 && (w.Offset < 50 || w.Offset > 900) && (w.Offset < 5000 || w.Offset > 6134) {
			t.Errorf("window %+v lies in no segment", w)
		}
	}
	if !strings.Contains(strings.Join(d.Notes, ""), "shorter than a window: all or part of r0") {
		t.Errorf("notes: %q", d.Notes)
	}
}

func TestTheSeedDecidesTheWindows(t *testing.T) {
	recordings, task := study(3, 5, each(10_000))
	s := newSpec(300, spec.Split{})
	first, again := mustSplit(t, s, recordings, task), mustSplit(t, s, recordings, task)
	s.Seed++
	if other := mustSplit(t, s, recordings, task); !reflect.DeepEqual(first.windows, again.windows) || reflect.DeepEqual(first.windows, other.windows) {
		t.Error("one seed must give one split, and another seed another")
	}
	epoch := first.Shuffled(1, 1)
	if slices.Equal(epoch, first.Shuffled(1, 0)) || len(epoch) != 240 || slices.ContainsFunc(first.Windows(Train), func(w Window) bool { return !slices.Contains(epoch, w) }) {
		t.Error("each epoch must visit every training window once, in a new order")
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		perClass, count int
		split           spec.Split
		want            string
	}{
		{2, 0, spec.Split{Validation: 0.2}, `split.by: class "class0" has 2 recordings, and a split by recording needs 3, one for each set; add recordings, or split by "time", or set split.validation to 0`},
		{4, 0, spec.Split{By: "class"}, `split.by: class "class0" has 1 "class" value`},
		{4, 0, spec.Split{By: "recordings"}, `split.by: no recording has the label "recordings"; did you mean "recording"?`},
		{4, 0, spec.Split{HoldOut: sdk.Labels{"dya": "2"}}, `split.holdOut.dya: no recording has the label "dya"; did you mean "day"?`},
		{4, 0, spec.Split{HoldOut: sdk.Labels{"day": "3"}}, `split.holdOut.day: no recording has day=3; choose from 1, 2`},
		{4, 0, spec.Split{HoldOut: sdk.Labels{"class": "0"}}, `split.holdOut: class "class1" would be absent from the test set`},
		{1, 0, spec.Split{HoldOut: sdk.Labels{"day": "1"}}, `split.holdOut: class "class0" would be absent from training`},
		{4, 0, spec.Split{Validation: 0.8}, `split: validation (0.8) and test (0.2) leave nothing to train on`},
		{4, 5, spec.Split{}, `windows.count: with 5 windows, class "class1" would be absent from the test set; use 10 or more`},
		{4, 81, spec.Split{By: "window"}, `windows.count: class "class0" is too short for 81 windows; use 80 or fewer`},
		{4, 100_000, spec.Split{}, `windows.count: class "class0" is too short for 100,000 windows`},
		{4, 0, spec.Split{By: "time", Test: 0.05}, `split: class "class0" would be absent from the test set`},
	} {
		recordings, task := study(2, c.perClass, each(1000))
		_, err := New(newSpec(c.count, c.split), recordings, task)
		if _, ok := errors.AsType[*sdk.ConfigError](err); !ok || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func TestCopiesMayNotCrossTheSplit(t *testing.T) {
	recordings, task := study(2, 2, each(1000))
	d := mustSplit(t, newSpec(0, spec.Split{HoldOut: sdk.Labels{"day": "2"}}), recordings, task)
	if err := d.CheckCopies([]string{"a", "a", "b", "c"}); err == nil || !strings.Contains(err.Error(), "r0 and r1 hold the same samples") {
		t.Errorf("got %v", err)
	}
	if err := d.CheckCopies([]string{"a", "b", "a", "c"}); err != nil || len(d.Notes) != 1 {
		t.Errorf("copies on one side: got %v and the notes %q", err, d.Notes)
	}
}

func TestFinite(t *testing.T) {
	for value, want := range map[float64]bool{0: true, -math.MaxFloat32: true, 1e-44: true, math.Inf(1): false, math.Inf(-1): false, math.NaN(): false} {
		for at := range 19 {
			values := slices.Repeat([]float32{-math.MaxFloat32}, 20)[1:]
			if values[at] = float32(value); Finite(values) != want {
				t.Errorf("with %g at %d, Finite is not %t", value, at, want)
			}
		}
	}
}
