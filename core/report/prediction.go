package report

import (
	"fmt"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/words"
)

// Prediction lists each recording's answer, after those of its windows if it has them.
func Prediction(p *results.Prediction, dir string) []Table {
	by := fmt.Sprintf("%s, run %d of %s", p.Model, p.Run, dir)
	if place := p.Place.String(); place != "" {
		by += " (" + place + ")"
	}
	if p.Simulated {
		by += ", trained on " + simulatedMark
	}
	var tables []Table
	summary := Table{Caption: "Predicted by " + by, Header: []string{"Recording", "Class", "Confidence", "Windows"}, Text: 2}
	for _, r := range p.Recordings {
		name := r.Path
		if r.Simulated && !p.Simulated {
			name += " (" + simulatedMark + ")"
		}
		summary.Rows = append(summary.Rows, []string{name, r.Class, score(r.Confidence), comma(r.Windows)})
		if r.ResampledToHz != 0 {
			summary.Notes = append(summary.Notes, fmt.Sprintf("%s was resampled to %s.", r.Path, words.Rate(r.ResampledToHz)))
		}
		if r.IdleWindows > 0 {
			summary.Notes = append(summary.Notes, fmt.Sprintf("%s: %s left out as idle air.", r.Path, words.Count(r.IdleWindows, "window")))
		}
		if r.Each == nil {
			continue
		}
		each := Table{Caption: fmt.Sprintf("The windows of %s, by %s", name, by), Header: []string{"Class", "Confidence", "First sample"}, Text: 1}
		for _, window := range r.Each {
			each.Rows = append(each.Rows, []string{window.Class, score(window.Confidence), comma(window.Start)})
		}
		tables = append(tables, each)
	}
	return append(tables, summary)
}
