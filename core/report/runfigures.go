package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"rf-exp.example/rf-exp.git/core/figure"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/words"
)

// mostSeries is how many lines one chart can show.
const mostSeries = 8

// runExtras gives what a run's report has besides the printed tables.
func (s *Stored) runExtras(i int) (tables []Table, figures []figure.Figure) {
	run, details := s.Results.Runs[i], s.Details.Runs[i]
	tables = append(tables, overTimeTable(run))
	if len(run.Test.ByLabel) > 0 {
		tables = append(tables, labelTable(run))
	}
	if len(run.Tests) > 0 {
		tables = append(tables, furtherTable(run))
	}
	tables = append(tables, recordingTable(run, s.Details.TestSets[details.TestSet], details.Right))

	var classes []string
	for _, class := range run.Test.Classes {
		classes = append(classes, class.Name)
	}
	figures = []figure.Figure{{
		Name: "confusion", Drawing: figure.Confusion{Classes: classes, Counts: run.Test.Confusion},
		Caption: fmt.Sprintf("Test windows by true and predicted class (%s). A cell is as dark as its share of its row.", run.Split),
	}}
	for k, m := range details.Maps {
		figures = append(figures, figure.Figure{
			Name: []string{"t-sne", "t-sne-embeddings"}[k], Drawing: figure.Map{Classes: classes, Points: m.Points, Of: m.Classes},
			Caption: fmt.Sprintf("t-SNE of the network's %s for %s drawn at random, by true class. Only nearness means anything; sizes and gaps do not.", m.Of, words.Count(len(m.Points), "test window")),
		})
	}
	figures = slices.Concat(figures, []figure.Figure{learningFigure(run), overTimeFigure(run)}, labelFigures(run))
	for k := range figures {
		figures[k].Mark = mark(run.Simulated)
	}
	return tables, figures
}

func learningFigure(run results.Run) figure.Figure {
	trained, validated, accuracy := figure.Series{Name: "training"}, figure.Series{Name: "validation"}, figure.Series{}
	for i, epoch := range run.Epochs {
		x := float64(i + 1)
		trained.Points = append(trained.Points, figure.Point{X: x, Y: epoch.TrainLoss})
		if v := epoch.Validation; v != nil {
			validated.Points, accuracy.Points = append(validated.Points, figure.Point{X: x, Y: v.Loss}), append(accuracy.Points, figure.Point{X: x, Y: v.Accuracy})
		}
	}
	charts := figure.Stack{figure.Chart{XLabel: "Epoch", YLabel: "Loss", Series: []figure.Series{trained}}}
	if len(validated.Points) > 0 {
		charts = figure.Stack{
			figure.Chart{YLabel: "Validation accuracy", Series: []figure.Series{accuracy}, Short: true},
			figure.Chart{XLabel: "Epoch", YLabel: "Loss", Series: []figure.Series{validated, trained}, Short: true},
		}
	}
	return figure.Figure{Name: "learning", Drawing: charts, Caption: fmt.Sprintf("Learning curves. The weights of epoch %d were tested.", run.KeptEpoch)}
}

// labelFigures draws the accuracy against each label that is a number with many values, such as an SNR.
func labelFigures(run results.Run) (figures []figure.Figure) {
	const fewestValues = 4
	var labels []string
	points, wordy := map[string][]figure.Point{}, map[string]bool{}
	for _, subset := range run.Test.ByLabel {
		x, err := strconv.ParseFloat(subset.Value, 64)
		labels, wordy[subset.Label] = addNew(labels, subset.Label), wordy[subset.Label] || err != nil
		points[subset.Label] = append(points[subset.Label], figure.Point{X: x, Y: subset.Accuracy, Bounds: (*[2]float64)(subset.Interval.Bounds)})
	}
	for _, label := range labels {
		if !wordy[label] && len(points[label]) >= fewestValues {
			figures = append(figures, figure.Figure{
				Name:    fmt.Sprint("by-label-", len(figures)),
				Drawing: figure.Chart{XLabel: label, YLabel: "Test accuracy", Series: []figure.Series{{Points: points[label]}}},
				Caption: fmt.Sprintf("Test accuracy by the label %q, with any 95%% intervals.", label),
			})
		}
	}
	return figures
}

// timedRun is a run's validation accuracy against its training time.
type timedRun struct {
	figure.Series
	simulated bool
}

// timed has no points if the run has no validation set, or the provenance no times.
func (s *Stored) timed(i int, name string) timedRun {
	run, seconds := s.Results.Runs[i], 0.0
	timed := timedRun{Name: name, simulated: run.Simulated}
	for k, took := range s.Provenance.Runs[i].EpochSeconds {
		if seconds += took; k < len(run.Epochs) && run.Epochs[k].Validation != nil {
			timed.Points = append(timed.Points, figure.Point{X: seconds, Y: run.Epochs[k].Validation.Accuracy})
		}
	}
	return timed
}

func (s *Stored) timedRuns() (all []timedRun) {
	for i, run := range s.Results.Runs {
		all = append(all, s.timed(i, cmp.Or(run.Place.String(), run.Model)))
	}
	return all
}

// timeFigures gives one figure, or none if no run has points.
func timeFigures(runs []timedRun) []figure.Figure {
	runs = slices.DeleteFunc(runs, func(run timedRun) bool { return len(run.Points) == 0 })
	if len(runs) == 0 {
		return nil
	}
	chart := figure.Chart{XLabel: "Training time (s)", YLabel: "Validation accuracy"}
	drawn := figure.Figure{Name: "time", Caption: "Validation accuracy after each epoch against the time spent, which depends on the machine and its load."}
	for _, run := range Spread(runs, mostSeries) {
		chart.Series, drawn.Mark = append(chart.Series, run.Series), cmp.Or(drawn.Mark, mark(run.simulated))
	}
	if drawn.Drawing = chart; len(runs) > mostSeries {
		drawn.Caption += fmt.Sprintf(" %d of %d runs are shown.", mostSeries, len(runs))
	}
	return []figure.Figure{drawn}
}

// searchFigures draws the evaluations in the order in which one job would make them.
func searchFigures(search results.Search) []figure.Figure {
	type evaluation struct {
		bracket, rung, epochs int
		validation            *results.Validation
	}
	var all []evaluation
	for _, trial := range search.Trials {
		before := 0
		for i, rung := range trial.Rungs {
			all, before = append(all, evaluation{trial.Bracket, i, rung.Epochs - before, rung.Validation}), rung.Epochs
		}
	}
	slices.SortStableFunc(all, func(a, b evaluation) int { return cmp.Or(a.bracket-b.bracket, a.rung-b.rung) })
	each, least := figure.Series{Name: "a trial at a rung", Style: figure.Dots}, figure.Series{Name: "the least so far", Style: figure.Steps}
	var losses []float64
	spent := 0
	for _, e := range all {
		if spent += e.epochs; e.validation != nil {
			losses = append(losses, e.validation.Loss)
			each.Points = append(each.Points, figure.Point{X: float64(spent), Y: e.validation.Loss})
			least.Points = append(least.Points, figure.Point{X: float64(spent), Y: slices.Min(losses)})
		}
	}
	if len(losses) == 0 {
		return nil
	}
	slices.Sort(losses)
	ceiling := 3 * losses[len(losses)*3/4]
	tooHigh := func(at figure.Point) bool { return at.Y > ceiling }
	each.Points, least.Points = slices.DeleteFunc(each.Points, tooHigh), slices.DeleteFunc(least.Points, tooHigh)
	text := fmt.Sprintf("The progress of the %s search.", search.Method)
	if left := len(all) - len(each.Points); left > 0 {
		text += fmt.Sprintf(" Left out, as diverged or far above the rest: %s.", words.Count(left, "evaluation"))
	}
	return []figure.Figure{{
		Name: "progress", Caption: text, Mark: mark(search.Simulated),
		Drawing: figure.Chart{XLabel: "Epochs spent by the search", YLabel: "Validation loss", Series: []figure.Series{each, least}},
	}}
}
