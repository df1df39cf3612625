package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/internal/words"
)

// mapped returns the table with change applied to all its text, once that is printable.
func (t Table) mapped(change func(string) string) Table {
	all := func(cells []string) []string {
		cells = slices.Clone(cells)
		for i, cell := range cells {
			cells[i] = change(words.Printable(cell))
		}
		return cells
	}
	t.Caption, t.Header, t.Footer, t.Notes = change(words.Printable(t.Caption)), all(t.Header), all(t.Footer), all(t.Notes)
	t.Rows = slices.Clone(t.Rows)
	for i, row := range t.Rows {
		t.Rows[i] = all(row)
	}
	return t
}

func (t Table) printable() Table { return t.mapped(func(text string) string { return text }) }

// body is the rows and any footer.
func (t Table) body() [][]string {
	if t.Footer == nil {
		return t.Rows
	}
	return append(slices.Clip(t.Rows), t.Footer)
}

// alignments gives one of two marks for each column.
func alignments[T any](t Table, left, right T) []T {
	return slices.Concat(slices.Repeat([]T{left}, t.Text), slices.Repeat([]T{right}, len(t.Header)-t.Text))
}

// markdownSyntax finds what could start markup, a link or mathematics.
var markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$#@]")

// Markdown gives the table in GitHub's form.
func (t Table) Markdown() []byte {
	t = t.mapped(func(text string) string { return markdownSyntax.ReplaceAllString(text, `\$0`) })
	text := fmt.Appendf(nil, "Table: %s\n\n", t.Caption)
	for _, row := range slices.Concat([][]string{t.Header, alignments(t, ":--", "--:")}, t.body()) {
		text = fmt.Appendf(text, "| %s |\n", strings.Join(row, " | "))
	}
	for _, note := range t.Notes {
		text = fmt.Appendf(text, "\n%s\n", note)
	}
	return text
}

var (
	numeral      = regexp.MustCompile(`^[-+]?([\d.]+(e[-+]?\d+)?%?)?$`)
	formulaStart = regexp.MustCompile(`^ *[-+=@]`)
	thousands    = regexp.MustCompile(`^\d{1,3}(,\d{3})+$`)
)

// CSV gives the grid alone, with a last column that marks simulated data. What a spreadsheet would take
// for a formula gets a leading apostrophe.
func (t Table) CSV() []byte {
	simulated := strings.Contains(t.Caption, simulatedMark)
	t = t.mapped(func(text string) string {
		if formulaStart.MatchString(text) && !numeral.MatchString(text) {
			return "'" + text
		}
		return text
	})
	rows := slices.Concat([][]string{t.Header}, t.body())
	for i, row := range rows[1:] {
		for column := t.Text; column < len(row); column++ {
			if thousands.MatchString(row[column]) || row[column] == missing {
				row[column] = strings.NewReplacer(",", "", missing, "").Replace(row[column])
			}
		}
		if simulated {
			rows[1+i] = append(row, "SIMULATED")
		}
	}
	if simulated {
		rows[0] = append(rows[0], "Data")
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(rows) // A buffer takes all.
	return text.Bytes()
}
