package report

import (
	"fmt"
	"strconv"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/words"
)

// These shares, of the values and of the RMS, are worth a note.
const notableClipping, notableOffset = 0.001, 0.1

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
		} else if r.Samples == 0 {
			level = "no data"
		}
		if len(r.Segments) > 0 {
			table.Notes = append(table.Notes, fmt.Sprintf("%s has %s.", r.Path, segmentList(r.Segments)))
		}
		for _, fault := range r.Faults {
			table.Notes = append(table.Notes, fmt.Sprintf("%s: %s.", r.Path, fault))
		}
		if r.Clipped >= notableClipping {
			table.Notes = append(table.Notes, fmt.Sprintf("%s shows clipping: %.1f%% of its values lie at its extremes.", r.Path, 100*r.Clipped))
		}
		if r.RMS != nil && r.DCOffset > notableOffset**r.RMS {
			table.Notes = append(table.Notes, fmt.Sprintf("%s has a DC offset of %.3g, which is %.0f%% of its RMS.", r.Path, r.DCOffset, 100*r.DCOffset / *r.RMS))
		}
		if r.LoopSamples > 0 {
			table.Notes = append(table.Notes, fmt.Sprintf("%s loops one waveform every %s, so a model could learn the payload.", r.Path, words.Count(r.LoopSamples, "sample")))
		}
		table.Rows = append(table.Rows, []string{name, r.Labels.String(), r.Format, comma(r.Samples), strconv.Itoa(r.Streams), rate, level})
	}
	return table
}

func segmentList(tallies []results.Segments) string {
	var phrases []string
	for _, tally := range tallies {
		phrase := words.Count(tally.Count, "segment")
		if len(tally.Labels) > 0 {
			phrase += " (" + tally.Labels.String() + ")"
		}
		phrases = append(phrases, phrase)
	}
	return words.Few(phrases)
}
