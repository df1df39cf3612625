package monitor

import (
	"fmt"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func TestOnlyALastingChangeOfClassPartsATransmission(t *testing.T) {
	draw, wavering := random.New(1, "wavering"), []int{2}
	for range 20_000 {
		wavering = append(wavering, draw.IntN(2))
	}
	runOf := func(class, windows int) []int { return slices.Repeat([]int{class}, windows) }
	for name, test := range map[string]struct {
		classes []int
		want    string
	}{
		"a change":           {slices.Concat(runOf(0, 50), runOf(1, 50), runOf(0, 50)), "[0-50 50-100 100-150]"},
		"a slip":             {slices.Concat(runOf(0, 50), runOf(1, 10), runOf(0, 50)), "[0-110]"},
		"a bad start":        {slices.Concat(runOf(2, 10), runOf(0, 50)), "[0-60]"},
		"after a long while": {slices.Concat(runOf(2, 20_000), runOf(0, 30)), "[0-20000 20000-20030]"},
		"a wavering model":   {wavering, "[0-20001]"},
	} {
		var got []string
		tracker := newTracker(3, 1e9, func(v verdict, _ bool) {
			if got = append(got, fmt.Sprintf("%d-%d", v.start, v.end)); int64(v.vote.Windows) != v.end-v.start || v.powers != float64(v.vote.Windows) {
				t.Errorf("%s: %+v does not add up", name, v)
			}
		})
		for i, class := range test.classes {
			vote := train.Vote{Sums: make([]float64, 3), Windows: 1}
			vote.Sums[class] = 1
			tracker.add(verdict{start: int64(i), end: int64(i + 1), vote: vote, powers: 1})
		}
		if tracker.end(int64(len(test.classes))); fmt.Sprint(got) != test.want {
			t.Errorf("%s: got %v, want %s", name, got, test.want)
		}
	}
}
