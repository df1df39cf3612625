package metrics

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// reference is what testdata/reference.py wrote.
type reference struct {
	Logits                          [][]float32
	Targets                         []int32
	Accuracy, Loss, P               float64
	Precision, Recall, F1, Jeffreys []float64
	Support, Leads                  []int
	Confusion                       [][]int
}

func readReference(t *testing.T) (r reference) {
	text, err := os.ReadFile("testdata/reference.json")
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestScoresAgreeWithScikitLearn(t *testing.T) {
	want, tally := readReference(t), NewTally(make([]string, 5))
	for i, logits := range want.Logits {
		tally.Add(logits, want.Targets[i])
	}
	got := tally.Scores()
	if !floats.EqualApprox([]float64{got.Accuracy, tally.Loss()}, []float64{want.Accuracy, want.Loss}, 1e-12) || !reflect.DeepEqual(got.Confusion, want.Confusion) {
		t.Errorf("got %+v and a loss of %g; want %g, %v and %g", got, tally.Loss(), want.Accuracy, want.Confusion, want.Loss)
	}
	for i, c := range got.Classes {
		figures := []float64{want.Precision[i], want.Recall[i], want.F1[i], float64(want.Support[i])}
		if !floats.EqualApprox([]float64{c.Precision, c.Recall, c.F1, float64(c.Support)}, figures, 1e-12) {
			t.Errorf("class %d: got %+v, want %v", i, c, figures)
		}
	}
}

func TestPairedPAgreesWithSciPysExactTest(t *testing.T) {
	want := readReference(t)
	if got := PairedP(want.Leads); math.Abs(got-want.P) > 0.01 {
		t.Errorf("got %g, want %g", got, want.P)
	}
	if got := PairedP(make([]int, 12)); got != 1 {
		t.Errorf("equal models: got %g, want 1", got)
	}
}

func TestUnitsThatAreAllRightOrAllWrongGiveJeffreysInterval(t *testing.T) {
	units := slices.Concat(slices.Repeat([]Unit{{50, 50, MixedClasses}}, 16), slices.Repeat([]Unit{{50, 0, MixedClasses}}, 4))
	if got, want := Resample(units), readReference(t).Jeffreys; !floats.EqualApprox(got[:], want, 0.02) {
		t.Errorf("got %v, want %v", got, want)
	}
}
