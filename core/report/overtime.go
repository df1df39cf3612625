package report

import (
	"cmp"
	"fmt"
	"strings"

	"rf-exp.example/rf-exp.git/core/figure"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
)

func observed(d results.Decisions) string {
	text := words.Count(int(d.Windows), "window")
	if d.Whole {
		text = "each recording"
	}
	return text
}

// overTimeTable gives the accuracy against the length of signal observed.
func overTimeTable(run results.Run) Table {
	table := Table{
		Name: "over-time", Caption: caption("Accuracy by the length of signal observed", run.Split, run.Simulated), Text: 1,
		Header: []string{"Vote of", "Signal (ms)", "Decisions", "Accuracy", "Answered unknown"},
		Notes:  []string{fmt.Sprintf("A vote takes test windows of one recording, which need not touch. The calibration error of single windows is %s.", score(run.Test.CalibrationError))},
	}
	for _, d := range run.Test.OverTime {
		length := "unknown"
		if d.Seconds > 0 {
			length = fmt.Sprintf("%.2f", 1e3*d.Seconds)
		}
		row := []string{observed(d), length, comma(d.Count), score(d.Accuracy), score(d.Unknown)}
		if d.AUROC != nil {
			table.Header, row = addNew(table.Header, "AUROC"), append(row, score(*d.AUROC))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func overTimeFigure(run results.Run) figure.Figure {
	var series figure.Series
	for _, d := range run.Test.OverTime {
		series.Points = append(series.Points, figure.Point{X: d.Windows, Y: d.Accuracy})
	}
	return figure.Figure{
		Name: "over-time", Drawing: figure.Chart{XLabel: "Windows in a vote", YLabel: "Test accuracy", Series: []figure.Series{series}},
		Caption: "Test accuracy against the length of signal observed. The last point takes each recording whole.",
	}
}

// openSetTables gives one table of the runs that were tested on unknown recordings, or none.
func (s *study) openSetTables() []Table {
	table := Table{
		Name: "open-set", Caption: caption("AUROC of unknown against known", "each run's split", s.simulated), Text: 1,
		Header: []string{"Run", "One window", "Each recording"},
	}
	var cases []string
	single, whole := map[string][]float64{}, map[string][]float64{}
	for _, run := range s.Runs {
		if all := run.Test.OverTime; len(all) > 0 && all[0].AUROC != nil {
			name, _ := run.Point[spec.CaseColumn].(string)
			name = strings.Trim(name+", "+run.Control, ", ")
			cases, single[name], whole[name] = addNew(cases, name), append(single[name], *all[0].AUROC), append(whole[name], *all[len(all)-1].AUROC)
			table.Rows = append(table.Rows, []string{cmp.Or(run.Place.String(), run.Model), score(*all[0].AUROC), score(*all[len(all)-1].AUROC)})
		}
	}
	if len(cases) == 0 {
		return nil
	}
	for _, name := range cases {
		if len(single[name]) > 1 {
			table.Rows = append(table.Rows, []string{strings.TrimSuffix("Mean, "+name, ", "), score(mean(single[name])), score(mean(whole[name]))})
		}
	}
	return []Table{table}
}
