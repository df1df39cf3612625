package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/figure"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
)

// dataSection has a part for each way in which the study split some recordings.
func (s *Stored) dataSection() Section {
	var keys []string
	var runs [][]int
	for i, run := range s.Results.Runs {
		key := spec.Show([]any{run.DataSHA256, run.Split, run.Windows, run.Audit})
		if !slices.Contains(keys, key) {
			keys, runs = append(keys, key), append(runs, nil)
		}
		runs[slices.Index(keys, key)] = append(runs[slices.Index(keys, key)], i)
	}
	var pictured []string
	part := func(i int) Section {
		run := s.Results.Runs[runs[i][0]]
		section := s.dataPart(run)
		if signals := s.Details.Signals[run.DataSHA256]; len(signals) > 0 && !slices.Contains(pictured, run.DataSHA256) {
			section.Figures, pictured = signalFigures(signals, run.Simulated), append(pictured, run.DataSHA256)
		}
		if len(runs) > 1 {
			var numbers []string
			for _, number := range runs[i] {
				numbers = append(numbers, fmt.Sprint(number))
			}
			section.Title, section.Prefix = fmt.Sprintf("Data %d: %s", i, cmp.Or(run.Place.String(), run.Split)), fmt.Sprintf("data-%d-", i)
			section.Text = append(section.Text, fmt.Sprintf("Used by these runs: %s.", words.Few(numbers)))
		}
		return section
	}
	if len(runs) == 1 {
		return part(0)
	}
	return parted("Data", indices(len(runs)), never, part)
}

func (s *Stored) dataPart(run results.Run) Section {
	recordings, samples := s.Provenance.Data[run.DataSHA256], int64(0)
	for _, recording := range recordings {
		samples += recording.Samples
	}
	return Section{
		Title: "Data",
		Text: []string{fmt.Sprintf("%s of %s, with %s in all. %s. The data's hash is %.12s.",
			words.Count(len(recordings), "recording"), words.Count(len(run.Test.Classes), "class"), words.Count(samples, "sample"), windowCounts(run.Windows), run.DataSHA256)},
		Tables: []Table{auditTable(run)},
	}
}

func auditTable(run results.Run) Table {
	audit := run.Audit
	table := Table{
		Name: "shared", Caption: caption("What training and test share", run.Split, run.Simulated), Text: 2,
		Header: []string{"Counting", "In both training and test", "Shared", "Train", "Validation", "Test"},
	}
	for _, s := range append([]results.Sharing{audit.Recordings}, audit.Labels...) {
		name := "recordings"
		if s.Label != "" {
			name = "values of " + s.Label
		}
		table.Rows = append(table.Rows, []string{name, cmp.Or(s.Which, "none"), comma(s.Shared), comma(s.Train), comma(s.Validation), comma(s.Test)})
	}
	for _, giveaway := range audit.Giveaways {
		table.Notes = append(table.Notes, fmt.Sprintf("The class is given away, wholly or in part, by %s: a guess from that alone scores %s, where chance is %s.",
			giveaway.Name, score(giveaway.Accuracy), score(1/float64(len(run.Test.Classes)))))
	}
	if len(audit.Giveaways) == 0 {
		table.Notes = append(table.Notes, "Neither the sample rate, the centre frequency, the sample format nor another label gives the class away by itself.")
	}
	var loops []string
	for _, loop := range audit.Loops.First {
		loops = append(loops, fmt.Sprintf("%s (every %s)", loop.Recording, words.Count(loop.PeriodSamples, "sample")))
	}
	note := fmt.Sprintf("No loop was found in the %s checked.", words.Count(audit.Loops.Checked, "recording"))
	if len(loops) > 0 {
		note = fmt.Sprintf("One waveform loops in %d of the %s checked, such as %s.", audit.Loops.Found, words.Count(audit.Loops.Checked, "recording"), strings.Join(loops, ", "))
	}
	table.Notes = append(table.Notes, note)
	return table
}

func signalFigures(signals []results.Signal, simulated bool) []figure.Figure {
	return []figure.Figure{
		{Name: "spectra", Mark: mark(simulated), Drawing: figure.Spectra(signals),
			Caption: "The spectrum of one recording of each class, as recorded: the first stream, in 256 bins, about its centre frequency."},
		{Name: "spectrograms", Mark: mark(simulated), Drawing: figure.Spectrograms(signals), Caption: "The spectrograms of the same samples."},
	}
}

// Inspected is the figure of `inspect --plot`. It shows the recordings that have a signal, and counts them.
func Inspected(found []results.Inspected) (drawn figure.Figure, count int) {
	var signals []results.Signal
	for _, r := range found {
		if r.Signal != nil {
			signals, drawn.Mark = append(signals, *r.Signal), cmp.Or(drawn.Mark, mark(r.Simulated))
		}
	}
	drawn.Name, drawn.Drawing = "the recordings", figure.Stack{figure.Spectra(signals), figure.Spectrograms(signals)}
	return drawn, len(signals)
}

func mark(simulated bool) string {
	if simulated {
		return simulatedMark
	}
	return ""
}
