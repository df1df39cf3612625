// Package report prints results, plans and recordings as tables, and makes a study's report.
package report

import (
	"fmt"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
)

// simulatedMark stands in the caption of every table that rests on simulated data.
const simulatedMark = "SIMULATED data"

// missing stands for a number that could not be had.
const missing = "-"

// Table is a captioned grid of text.
type Table struct {
	// Name is that of its files, without their endings. A table with no name has no files.
	Name    string
	Caption string
	Header  []string
	Rows    [][]string
	Footer  []string
	// Text counts the leading columns that hold words. The others hold numbers, and align right.
	Text  int
	Notes []string
	// Shown, unless it is 0, is the most rows that a report shows. Its CSV file has them all.
	Shown int
}

// String draws the table.
func (t Table) String() string {
	var text strings.Builder
	if t = t.printable(); t.Caption != "" {
		fmt.Fprintln(&text, t.Caption)
	}
	align := tw.CellAlignment{PerColumn: alignments(t, tw.AlignLeft, tw.AlignRight)}
	writer := tablewriter.NewTable(&text,
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithFooterAutoFormat(tw.Off),
		tablewriter.WithHeaderAlignmentConfig(align), tablewriter.WithRowAlignmentConfig(align), tablewriter.WithFooterAlignmentConfig(align))
	writer.Header(t.Header)
	if t.Footer != nil {
		writer.Footer(t.Footer)
	}
	// Neither can fail, with rows of strings and a builder to write to.
	_ = writer.Bulk(t.Rows)
	_ = writer.Render()
	for _, note := range t.Notes {
		fmt.Fprintln(&text, note)
	}
	return text.String()
}

// Join draws tables with a blank line between them.
func Join(tables []Table) string {
	drawn := make([]string, len(tables))
	for i, table := range tables {
		drawn[i] = table.String()
	}
	return strings.Join(drawn, "\n")
}

// caption heads a table with its title, its split and, where due, the simulated mark.
func caption(title, split string, simulated bool) string {
	if simulated {
		split += "; " + simulatedMark
	}
	return fmt.Sprintf("%s (%s)", title, split)
}
