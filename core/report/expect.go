package report

import (
	"cmp"
	"fmt"
	"strconv"
)

// expectTables gives the spec's figures beside ours, if it states any.
func (s *study) expectTables() []Table {
	if len(s.Expected) == 0 {
		return nil
	}
	table := Table{
		Name: "expect", Caption: caption("Expected figures", s.splitName(), s.simulated),
		Header: []string{"Figure", "Run", "From", "Expected", "Tolerance", "Ours", "Met"}, Text: 3,
	}
	plain := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	for _, e := range s.Expected {
		got, met := "none", "NO"
		if e.Got != nil {
			got = fmt.Sprintf("%.4f", *e.Got)
		}
		if e.Met {
			met = "yes"
		}
		table.Rows = append(table.Rows, []string{e.Figure, cmp.Or(e.Place.String(), "main"), e.From, plain(e.Value), plain(e.Tolerance), got, met})
	}
	return []Table{table}
}
