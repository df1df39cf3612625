package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// Outline is what a study will do, as far as is known before training.
type Outline struct {
	// These describe its first run. Drawn says that the stages are those of a search's first trial.
	Model, Split     string
	Place            results.Place
	Simulated, Drawn bool
	Recordings       int
	Classes          []string
	Windows          results.Windows
	Notes            []string
	Stages           []results.Layer

	// These are totals, and guesses for a start from an empty cache with no early stop.
	Runs, Searches, Trials, Evaluations, Epochs int
	Seconds                                     float64
	// Bytes stay on disk, and PassingBytes are needed besides while searches run.
	Bytes, PassingBytes int64
	// Unknown says that a model gave no guess.
	Unknown bool
}

// Table lists the first run's stages, with the study's size and cost under them.
func (o Outline) Table() Table {
	title := o.Model
	if o.Drawn {
		title += ", as the first trial draws it"
	}
	if place := o.Place.String(); place != "" {
		title += ", at " + place
	}
	table := layerTable(caption(title, o.Split, o.Simulated), o.Stages)
	table.Notes = append([]string{
		fmt.Sprintf("%s: %s.", words.Count(len(o.Classes), "class"), strings.Join(o.Classes, ", ")),
		fmt.Sprintf("%s. %s.", words.Count(o.Recordings, "recording"), windowCounts(o.Windows)),
	}, o.Notes...)
	size := words.Count(o.Runs, "run")
	if o.Searches > 0 {
		size += fmt.Sprintf(" and %s (%s, %s)", words.Count(o.Searches, "search"), words.Count(o.Trials, "trial"), words.Count(o.Evaluations, "evaluation"))
	}
	cost := fmt.Sprintf("Expect roughly %s and %s of disk; less with early stopping or a warm cache.", roughly(o.Seconds), humanize.Bytes(uint64(o.Bytes+o.PassingBytes)))
	if o.Unknown {
		cost = "The model gives no estimate of time or disk."
	}
	table.Notes = append(table.Notes, fmt.Sprintf("%s: %s in all. %s", size, words.Count(o.Epochs, "epoch"), cost))
	return table
}

func roughly(seconds float64) string {
	for _, unit := range []struct {
		name   string
		length time.Duration
	}{{"day", 24 * time.Hour}, {"hour", time.Hour}, {"minute", time.Minute}} {
		if n := seconds / unit.length.Seconds(); n >= 2 {
			return words.Count(int(n+0.5), unit.name)
		}
	}
	return words.Count(max(1, int(seconds+0.5)), "second")
}

func layerTable(caption string, layers []results.Layer) Table {
	table, total := Table{Caption: caption, Header: []string{"Stage", "Output", "Parameters"}, Text: 2}, 0
	for _, layer := range layers {
		count := ""
		if total += layer.Parameters; layer.Parameters > 0 {
			count = comma(layer.Parameters)
		}
		table.Rows = append(table.Rows, []string{layer.Name, sdk.Shape(layer.Output).String(), count})
	}
	table.Footer = []string{"Total", "", comma(total)}
	return table
}
