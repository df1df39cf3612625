package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
)

// mostRecordingRows is how many recordings a table for reading lists.
const mostRecordingRows = 30

var boundColumns = []string{"95% low", "95% high"}

func boundCells(bounds *metrics.Bounds) []string {
	bounds = cmp.Or(bounds, &metrics.Bounds{math.NaN(), math.NaN()})
	return []string{score(bounds[0]), score(bounds[1])}
}

// intervalNotes gives one run's interval, and its limits.
func intervalNotes(run results.Run) []string {
	interval := run.Test.Interval
	if interval.Bounds == nil {
		return []string{tooFew(interval)}
	}
	return []string{
		fmt.Sprintf("95%% interval of the accuracy: %s to %s, from resampling the %s.", score(interval.Bounds[0]), score(interval.Bounds[1]), words.Count(interval.Units, interval.Unit)),
		intervalLimits(run),
	}
}

func tooFew(interval results.Interval) string {
	return fmt.Sprintf("No 95%% interval: the test set has %s, and resampling needs %d. Its windows are not independent, so they cannot stand in.",
		words.Count(interval.Units, interval.Unit), metrics.FewestUnits)
}

func intervalLimits(run results.Run) string {
	if run.Audit.Recordings.Shared > 0 {
		return "The interval holds only for recordings that the model has also trained on. It does not cover new ones, or other training seeds."
	}
	return "The interval does not cover other training seeds, or conditions that the test set lacks."
}

// sweepNotes is intervalNotes for a table of many runs.
func sweepNotes(run results.Run) []string {
	interval := run.Test.Interval
	if interval.Bounds == nil {
		return []string{tooFew(interval)}
	}
	return []string{fmt.Sprintf("The 95%% interval is from resampling the test set by %s.", interval.Unit), intervalLimits(run)}
}

// bounds is the mean of the repeats' ends, or nil if any has none.
func (g *group) bounds() *metrics.Bounds {
	var lows, highs []float64
	for _, run := range g.runs {
		if run.Test.Interval.Bounds == nil {
			return nil
		}
		lows, highs = append(lows, run.Test.Interval.Bounds[0]), append(highs, run.Test.Interval.Bounds[1])
	}
	return &metrics.Bounds{mean(lows), mean(highs)}
}

func labelTable(run results.Run) Table {
	table := Table{
		Name: "by-label", Caption: caption("Accuracy by label", run.Split, run.Simulated), Text: 2,
		Header: slices.Concat([]string{"Label", "Value", "Windows", "Units", "Accuracy"}, boundColumns),
		Notes:  []string{fmt.Sprintf("A unit is a %s. Fewer than %d get no interval.", run.Test.Interval.Unit, metrics.FewestUnits)},
	}
	for _, s := range run.Test.ByLabel {
		table.Rows = append(table.Rows, append([]string{s.Label, cmp.Or(s.Value, "(none)"), comma(s.Windows), comma(s.Interval.Units), score(s.Accuracy)}, boundCells(s.Interval.Bounds)...))
	}
	return table
}

// recordingTable lists every recording with test windows, the worst first.
func recordingTable(run results.Run, set results.TestSet, right []int) Table {
	table := Table{Name: "by-recording", Caption: caption("Accuracy by recording, the worst first", run.Split, run.Simulated), Header: []string{"Recording", "Windows", "Right", "Accuracy"}, Text: 1}
	order := indices(len(right))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(right[a]*set.Windows[b], right[b]*set.Windows[a]) })
	for _, i := range order {
		table.Rows = append(table.Rows, []string{set.Recordings[i], comma(set.Windows[i]), comma(right[i]), score(float64(right[i]) / float64(set.Windows[i]))})
	}
	table.Shown = mostRecordingRows
	return table
}

// furtherTable gives one run's intervals on its further test sets.
func furtherTable(run results.Run) Table {
	table := Table{Name: "further-tests", Header: slices.Concat([]string{"Test set", "Units", "Accuracy"}, boundColumns), Text: 1}
	simulated := run.Simulated
	for _, test := range run.Tests {
		simulated = simulated || test.Simulated
		table.Rows = append(table.Rows, append([]string{spec.Describe(test.Settings), comma(test.Interval.Units), score(test.Accuracy)}, boundCells(test.Interval.Bounds)...))
	}
	table.Caption = caption("Accuracy on further test sets", run.Split, simulated)
	return table
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
