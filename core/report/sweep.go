package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"rf-exp.example/rf-exp.git/core/results"
)

// mainRun is what tables call a run that is no control.
func (s *study) mainRun() string {
	if len(s.Searches) > 0 {
		return "winner"
	}
	return "main"
}

// sweepTable has a row for each point and control.
func (s *study) sweepTable() Table {
	var words []string
	if len(s.controls) > 1 {
		words = append(words, "Run")
	}
	if len(s.splits) > 1 {
		words = append(words, "Split")
	}
	table := s.table("accuracy", "Test accuracy", append(words, "n", "Mean", "Std. dev.")...)
	if table.Text += len(words); len(s.Failures) > 0 {
		table.Header = append(table.Header, "Failed")
	}
	table.Header = append(table.Header, boundColumns...)
	for _, point := range s.Points {
		for _, control := range s.controls {
			g, row := s.group(point, control), s.row(point)
			if len(g.runs)+len(g.failed) == 0 {
				continue
			}
			if len(s.controls) > 1 {
				row = append(row, cmp.Or(control, s.mainRun()))
			}
			if len(s.splits) > 1 {
				row = append(row, g.split())
			}
			accuracies, deviation := g.accuracies(), math.NaN()
			if len(accuracies) > 1 {
				deviation = stat.StdDev(accuracies, nil)
			}
			if row = append(row, strconv.Itoa(len(accuracies)), score(mean(accuracies)), score(deviation)); len(s.Failures) > 0 {
				row = append(row, strings.Join(g.failed, ", "))
			}
			table.Rows = append(table.Rows, append(row, boundCells(g.bounds())...))
		}
	}
	table.Notes = scopedNotes(s.Runs, func(run results.Run) (string, []string) {
		run.Repeat = 0
		return run.Place.String(), append(sweepNotes(run), run.Notes...)
	})
	if slices.ContainsFunc(s.Runs, func(run results.Run) bool { return run.Repeat > 0 }) {
		table.Notes = append(table.Notes, "Each end of an interval is the mean over the repeats. The standard deviation shows what the seed does.")
	}
	return table
}

func (g *group) split() string {
	if len(g.runs) == 0 {
		return ""
	}
	return g.runs[0].Split
}

// scopedNotes gives the notes of some runs, each with the runs that it is about unless that is all of them.
func scopedNotes[R any](runs []R, notesOf func(R) (name string, notes []string)) []string {
	var all []string
	about := map[string][]string{}
	for _, run := range runs {
		name, notes := notesOf(run)
		for _, note := range notes {
			all, about[note] = addNew(all, note), append(about[note], name)
		}
	}
	for i, note := range all {
		if len(about[note]) < len(runs) {
			all[i] = strings.Join(addNew(nil, about[note]...), "; ") + ": " + note
		}
	}
	return all
}

// gainTable holds each point's main run against the best of its controls.
func (s *study) gainTable() Table {
	table := s.table("gain", "Gain over the best control", "Best control", "Its accuracy", "Accuracy of the "+s.mainRun(), "Gain, relative", "Gain, points")
	table.Text++
	var gains []gain
	for _, point := range s.Points {
		g, best := gain{of: mean(s.group(point, "").accuracies()), over: math.NaN()}, ""
		for _, control := range s.controls[1:] {
			if accuracy := mean(s.group(point, control).accuracies()); cmp.Less(g.over, accuracy) {
				g.over, best = accuracy, control
			}
		}
		gains = append(gains, g)
		table.Rows = append(table.Rows, s.row(point, best, score(g.over), score(g.of), percent(g.relative()), points(g.of-g.over)))
	}
	if len(gains) > 1 {
		of, over, relative := meanGain(gains)
		table.Footer = s.meanRow("", score(over), score(of), percent(relative), points(of-over))
	}
	table.Notes = []string{"The best control is picked by its test accuracy, which can only favour the controls."}
	return table
}

// gain holds one accuracy against another. Either is NaN if it is missing.
type gain struct{ of, over float64 }

func (g gain) relative() float64 { return g.of/g.over - 1 }

// meanGain averages the gains that have both accuracies.
func meanGain(gains []gain) (of, over, relative float64) {
	var ofs, overs, relatives []float64
	for _, g := range gains {
		if !math.IsNaN(g.of + g.over) {
			ofs, overs, relatives = append(ofs, g.of), append(overs, g.over), append(relatives, g.relative())
		}
	}
	return mean(ofs), mean(overs), mean(relatives)
}

// formatted writes a number, and gives a dash for one that could not be had.
func formatted(format string, value float64) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return missing
	}
	return fmt.Sprintf(format, value)
}

func score(value float64) string   { return formatted("%.3f", value) }
func percent(share float64) string { return formatted("%+.1f%%", 100*share) }
func points(share float64) string  { return formatted("%+.1f", 100*share) }
