package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
)

func searchCaption(title string, s results.Search) string {
	if place := s.Place.String(); place != "" {
		title += " at " + place
	}
	return caption(title, s.Split, s.Simulated)
}

// Trials lists a search's trials, the best first.
func Trials(s results.Search) Table {
	fields := slices.Sorted(maps.Keys(s.Trials[0].Values))
	table := Table{
		Name:    "trials",
		Caption: searchCaption("Trials of the "+s.Method+" search", s),
		Header:  append([]string{"Trial", "Bracket", "Epochs", "Validation loss", "Validation accuracy", "Parameters"}, fields...),
	}
	loss := func(t results.Trial) float64 {
		return cmp.Or(t.Last().Validation, &results.Validation{Loss: math.Inf(1)}).Loss
	}
	for _, trial := range slices.SortedStableFunc(slices.Values(s.Trials), func(a, b results.Trial) int { return cmp.Compare(loss(a), loss(b)) }) {
		row := []string{strconv.Itoa(trial.Trial), strconv.Itoa(trial.Bracket), strconv.Itoa(trial.Last().Epochs), "diverged", "", comma(trial.Parameters)}
		if v := trial.Last().Validation; v != nil {
			row[3], row[4] = fmt.Sprintf("%.4f", v.Loss), score(v.Accuracy)
		}
		for _, field := range fields {
			row = append(row, spec.Text(trial.Values[field]))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// searchTables gives each winner's layers, and then their settings side by side.
func (s *study) searchTables() []Table {
	var tables []Table
	var won []results.Search
	for number, search := range s.Searches {
		if search.Winner == nil {
			continue
		}
		table, last := layerTable(searchCaption("The winner", search), search.Layers), search.Trials[*search.Winner].Last()
		table.Name = fmt.Sprintf("search-%d-winner", number)
		table.Notes = []string{fmt.Sprintf("Trial %d of %d, with a validation loss of %.4f after %s. searches/%d has its spec and the table of trials.",
			*search.Winner, len(search.Trials), last.Validation.Loss, words.Count(last.Epochs, "epoch"), number)}
		tables, won = append(tables, table), append(won, search)
	}
	if len(won) > 0 {
		tables = append(tables, s.winnerSettings(won))
	}
	return tables
}

// winnerSettings has a row for each searched field, and a column for each winner. A list goes by its length.
func (s *study) winnerSettings(won []results.Search) Table {
	table := s.table("winners", "The winners' settings")
	table.Header, table.Text = []string{"Field"}, 1
	var fields []string
	for _, search := range won {
		table.Header = append(table.Header, cmp.Or(search.Place.String(), "Value"))
		fields = addNew(fields, slices.Sorted(maps.Keys(search.Trials[0].Values))...)
	}
	if len(won) > 1 {
		table.Header = append(table.Header, "Mean")
	}
	for _, field := range fields {
		row := []string{field}
		var numbers []float64
		for _, search := range won {
			value := search.Trials[*search.Winner].Values[field]
			if list, ok := value.([]any); ok {
				row[0], value = field+" (count)", int64(len(list))
			}
			row, numbers = append(row, spec.Text(value)), append(numbers, number(value))
		}
		if len(won) > 1 {
			row = append(row, formatted("%.4g", mean(numbers)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
