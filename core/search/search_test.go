package search

import (
	"context"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"rf-exp.example/rf-exp.git/core/spec"
)

func TestHyperbandSchedule(t *testing.T) {
	schedule := hyperband(81, 3)
	var starts []int
	for _, bracket := range schedule {
		starts = append(starts, bracket[0].Trials)
	}
	if got := []int{schedule.Trials(), schedule.Evaluations(), schedule.Epochs()}; !slices.Equal(got, []int{143, 206, 1581}) || !slices.Equal(starts, []int{81, 34, 15, 8, 5}) {
		t.Errorf("got %v, in brackets of %v", got, starts)
	}
	for maxEpochs, want := range map[int]Bracket{
		1:   {{1, 1}},
		100: {{81, 1}, {27, 4}, {9, 11}, {3, 33}, {1, 100}},
		243: {{243, 1}, {81, 3}, {27, 9}, {9, 27}, {3, 81}, {1, 243}},
	} {
		if got := hyperband(maxEpochs, 3)[0]; !slices.Equal(got, want) {
			t.Errorf("R = %d: the first bracket is %v, want %v", maxEpochs, got, want)
		}
	}
	if got := NewSchedule(spec.Search{Method: "random", Eta: 3}, 81); !reflect.DeepEqual(got, Schedule{{{20, 81}}}) {
		t.Errorf("the random control is %v, want 20 trials for Hyperband's 1,581 epochs", got)
	}
}

// bookkeeper is a Trainer whose trial n has the loss |n - 40| / epochs, and whose odd trials diverge.
type bookkeeper struct {
	sync.Mutex
	t       *testing.T
	trained map[int]int
	epochs  int
}

func (b *bookkeeper) Evaluate(_ context.Context, trial, from, to int) (float64, error) {
	b.Lock()
	defer b.Unlock()
	if b.trained[trial] != from {
		b.t.Errorf("trial %d went on from epoch %d, but stands at %d", trial, from, b.trained[trial])
	}
	b.trained[trial], b.epochs = to, b.epochs+to-from
	if trial%2 == 1 {
		return Diverged, nil
	}
	return (1 + math.Abs(float64(trial-40))) / float64(to), nil
}

func (b *bookkeeper) Drop(_ context.Context, trial int) error {
	b.Lock()
	defer b.Unlock()
	b.trained[trial] = -1
	return nil
}

func TestTheBestArePromotedAndTheDivergedLose(t *testing.T) {
	var first []*Trial
	for _, jobs := range []int{1, 4} {
		books := &bookkeeper{t: t, trained: map[int]int{}}
		trials, winner, err := hyperband(81, 3).Run(t.Context(), books, jobs)
		if err != nil || winner.Number != 40 || len(winner.Losses) != 5 || len(trials) != 143 || books.epochs != 1581 {
			t.Fatalf("got the winner %+v of %d trials in %d epochs, and %v", winner, len(trials), books.epochs, err)
		}
		if slices.ContainsFunc(trials, func(trial *Trial) bool { return trial.Number%2 == 1 && len(trial.Losses) > 1 }) {
			t.Error("a diverged trial was promoted")
		}
		if first != nil && !reflect.DeepEqual(trials, first) {
			t.Error("the trials depend on the number of jobs")
		}
		first = trials
	}
}

func drawn(t *testing.T, written any) map[string]int {
	d, err := parseDomain(written, nil)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for seed := range uint64(6000) {
		counts[spec.Show(d.draw(seed))]++
	}
	return counts
}

func TestDrawsAreEvenOverTheDomain(t *testing.T) {
	for _, c := range []struct {
		written any
		want    map[string]float64
	}{
		{[]any{"a", true}, map[string]float64{`"a"`: 0.5, "true": 0.5}},
		{spec.Tree{"min": int64(1), "max": int64(2)}, map[string]float64{"1": 0.5, "2": 0.5}},
		{spec.Tree{"min": int64(5), "max": int64(20), "step": int64(10)}, map[string]float64{"5": 0.5, "15": 0.5}},
		{spec.Tree{"min": int64(0), "max": 0.6, "step": 0.15}, map[string]float64{"0": 0.2, "0.15": 0.2, "0.3": 0.2, "0.45": 0.2, "0.6": 0.2}},
		{spec.Tree{"count": []any{int64(1), int64(2)}, "each": spec.Tree{"a": []any{int64(7), int64(8)}}}, map[string]float64{
			`[{"a":7}]`: 0.25, `[{"a":8}]`: 0.25,
			`[{"a":7},{"a":7}]`: 0.125, `[{"a":7},{"a":8}]`: 0.125, `[{"a":8},{"a":7}]`: 0.125, `[{"a":8},{"a":8}]`: 0.125,
		}},
	} {
		counts := drawn(t, c.written)
		for value, share := range c.want {
			if len(counts) != len(c.want) || math.Abs(float64(counts[value])/6000-share) > 0.025 {
				t.Fatalf("%s gave %v", spec.Show(c.written), counts)
			}
		}
	}
	if middle := (interval{min: 1e-5, max: 1e-1, log: true}).at(0.5); middle != 1e-3 {
		t.Errorf("the middle of a log scale is %v", middle)
	}
}
