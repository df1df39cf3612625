package dataset

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestAuditTellsWhatTheSetsShare(t *testing.T) {
	recordings, task := study(2, 10, each(20000))
	byWindow, notes := mustSplit(t, newSpec(2000, spec.Split{By: "window"}), recordings, task).Audit()
	if byWindow.Recordings.Shared != 20 || len(byWindow.Giveaways)+len(notes) > 0 {
		t.Errorf("by window: %+v, %q", byWindow, notes)
	}
	byDay, _ := mustSplit(t, newSpec(2000, spec.Split{HoldOut: sdk.Labels{"day": "2"}}), recordings, task).Audit()
	want := []results.Sharing{{Label: "day", Train: 1, Test: 1}, {Label: "set", Train: 5, Test: 5, Shared: 5, Which: "1, 2, 3, 4, 5"}}
	if byDay.Recordings != (results.Sharing{Train: 10, Test: 10}) || !reflect.DeepEqual(byDay.Labels[1:], want) {
		t.Errorf("by day: %+v", byDay)
	}
}

func TestAuditNamesWhatGivesTheClassAway(t *testing.T) {
	for name, mark := range map[string]func(r *sdk.Recording, class int32){
		"the sample rate":      func(r *sdk.Recording, class int32) { r.SampleRateHz *= float64(1 + class) },
		"the centre frequency": func(r *sdk.Recording, class int32) { r.CenterHz = 1e9 * float64(1+class) },
		"the sample format":    func(r *sdk.Recording, class int32) { r.Format = []string{"ci8", "cu8"}[class] },
		`the label "site"`:     func(r *sdk.Recording, class int32) { r.Labels["site"] = []string{"roof", "lab"}[class] },
		// These values are parts of the classes' names by chance.
		`the label "receiver"`: func(r *sdk.Recording, class int32) { r.Labels["receiver"] = []string{"a", "s"}[class] },
	} {
		recordings, task := study(2, 10, each(20000))
		task.Head.Name = "class"
		for i := range recordings {
			mark(&recordings[i], task.Targets[i])
		}
		d := mustSplit(t, newSpec(400, spec.Split{}), recordings, task)
		audit, notes := d.Audit()
		if !slices.Equal(audit.Giveaways, []results.Giveaway{{Name: name, Accuracy: 1}}) || !strings.Contains(fmt.Sprint(d.Notes, notes), name[len("the "):]) {
			t.Errorf("%s: got %+v, with the notes %q and %q", name, audit.Giveaways, d.Notes, notes)
		}
	}
}

func TestRecordingsOfOneWaveformAreOneUnit(t *testing.T) {
	recordings, task := study(2, 30, each(20000))
	for i := range recordings {
		recordings[i].Labels["waveform"] = fmt.Sprint(i / 2)
	}
	d := mustSplit(t, newSpec(1200, spec.Split{By: "waveform", Test: 0.4}), recordings, task)
	set, right := d.TestSet(), make([]bool, d.Count(Test))
	for i, w := range d.Windows(Test) {
		right[i] = recordings[w.Recording].Labels["day"] == "1"
	}
	if got := set.Interval(right); len(set.Recordings) != 24 || got.Units != 12 || got.Unit != `"waveform" value` || got.Bounds == nil {
		t.Errorf("%d recordings gave %+v", len(set.Recordings), got)
	}
	days := slices.DeleteFunc(set.ByLabel(right), func(s results.Subset) bool { return s.Label != "day" })
	if len(days) != 2 || days[0].Accuracy != 1 || days[1].Accuracy != 0 || days[0].Windows+days[1].Windows != len(right) {
		t.Errorf("by day: %+v", days)
	}
}

func TestAPartsIntervalCoversItsMixOfClasses(t *testing.T) {
	recordings, task := study(2, 60, each(20000))
	d := mustSplit(t, newSpec(2400, spec.Split{By: "time"}), recordings, task)
	var right []bool
	for _, w := range d.Windows(Test) {
		right = append(right, w.Class == 0)
	}
	whole, day := d.TestSet().Interval(right).Bounds, d.TestSet().ByLabel(right)[2]
	if part := day.Interval.Bounds; day.Label != "day" || whole[1]-whole[0] > 0.05 || part[1]-part[0] < 0.2 {
		t.Errorf("the whole has %v, and a %s %v", whole, day.Label, part)
	}
}

// BenchmarkAudit is what the report costs each run of paper 2's size.
func BenchmarkAudit(b *testing.B) {
	recordings, task := study(3, 1000, each(20000))
	d, err := New(newSpec(300000, spec.Split{Validation: 0.2}), recordings, task)
	if err != nil {
		b.Fatal(err)
	}
	right := make([]bool, d.Count(Test))
	for b.Loop() {
		d.Audit()
		d.TestSet().Digest()
		d.TestSet().Interval(right)
	}
}
