package report

import (
	"fmt"
	"strconv"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/words"
)

// Recordings lists what `inspect` found.
func Recordings(found []results.Inspected) Table {
	table := Table{Header: []string{"Recording", "Labels", "Format", "Samples", "Streams", "Rate", "RMS"}, Text: 3}
	for _, r := range found {
		name, rate, level := r.Path, "unknown", "NaN"
		if r.Simulated {
			name += " (" + simulatedMark + ")"
		}
		if r.SampleRateHz > 0 {
			rate = words.Rate(r.SampleRateHz)
		}
		if r.RMS != nil {
			level = fmt.Sprintf("%.3g", *r.RMS)
		} else {
			table.Notes = append(table.Notes, r.Path+" has NaN or infinite samples; check its format.")
		}
		if r.LoopSamples > 0 {
			table.Notes = append(table.Notes, fmt.Sprintf("%s loops one waveform every %s, so a model could learn the payload.", r.Path, words.Count(r.LoopSamples, "sample")))
		}
		table.Rows = append(table.Rows, []string{name, r.Labels.String(), r.Format, comma(r.Samples), strconv.Itoa(r.Streams), rate, level})
	}
	return table
}
