package report

import (
	"fmt"
	"strings"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// Outline is what a run will do, as far as is known before training.
type Outline struct {
	Model, Split string
	Simulated    bool
	Recordings   int
	Classes      []string
	Windows      results.Windows
	Notes        []string
	// Stages lead from the window, through the feature steps, to the network's last layer.
	Stages []sdk.Layer
}

// Table lists the outline's stages, with their shapes and parameter counts.
func (o Outline) Table() Table {
	table := Table{Caption: caption(o.Model, o.Split, o.Simulated), Header: []string{"Stage", "Output", "Parameters"}, Text: 2}
	for _, stage := range o.Stages {
		count := ""
		if stage.Parameters > 0 {
			count = comma(stage.Parameters)
		}
		table.Rows = append(table.Rows, []string{stage.Name, stage.Output.String(), count})
	}
	table.Footer = []string{"Total", "", comma(sdk.Description{Layers: o.Stages}.Parameters())}
	table.Notes = append([]string{
		fmt.Sprintf("%s: %s.", words.Count(len(o.Classes), "class"), strings.Join(o.Classes, ", ")),
		fmt.Sprintf("%s. %s.", words.Count(o.Recordings, "recording"), windowCounts(o.Windows)),
	}, o.Notes...)
	return table
}
