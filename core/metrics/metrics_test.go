package metrics

import (
	"math"
	"reflect"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
)

func TestScoresAndViews(t *testing.T) {
	tally := NewTally([]string{"a", "b", "c"})
	for _, answer := range [][2]int32{{0, 0}, {0, 0}, {0, 0}, {0, 1}, {1, 1}, {1, 0}, {2, 0}, {2, 0}} {
		logits := make([]float32, 3)
		logits[answer[1]] = 1
		tally.Add(logits, answer[0])
	}
	want := Scores{
		Accuracy:  0.5,
		Classes:   []Class{{"a", 0.5, 0.75, 0.6, 4}, {"b", 0.5, 0.5, 0.5, 2}, {"c", 0, 0, 0, 2}},
		Confusion: [][]int{{3, 1, 0}, {1, 1, 0}, {2, 0, 0}},
	}
	if got := tally.Scores(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got, want := tally.Loss(), math.Log(math.E+2)-0.5; math.Abs(got-want) > 1e-12 {
		t.Errorf("loss %g, want %g", got, want)
	}
	view := tally.View(sdk.View{Classes: []string{"ab", "c"}, Groups: []int32{0, 0, 1}})
	if view.Accuracy != 0.75 || !reflect.DeepEqual(view.Confusion, [][]int{{6, 0}, {2, 0}}) {
		t.Errorf("view: %+v", view)
	}
}

func TestLossOfHugeLogitsIsFinite(t *testing.T) {
	tally := NewTally([]string{"a", "b"})
	tally.Add([]float32{1e4, 0}, 1)
	if got := tally.Loss(); got != 1e4 {
		t.Errorf("loss %g, want 10000", got)
	}
}
