package report

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/figure"
	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
)

// mostRunColumns is how many runs can stand side by side. More get a row each.
const mostRunColumns = 6

// Located is a study with the absolute path of its folder.
type Located struct {
	Dir string
	Stored
}

// shortName is the shortest end of a study's path that no other folder among all has.
func (l Located) shortName(all []Located) string {
	name := filepath.Base(l.Dir)
	alike := func(other Located) bool { return other.Dir != l.Dir && strings.HasSuffix(other.Dir, "/"+name) }
	for rest := filepath.Dir(l.Dir); rest != "/" && slices.ContainsFunc(all, alike); rest = filepath.Dir(rest) {
		name = filepath.Join(filepath.Base(rest), name)
	}
	return name
}

// entry is one run of a comparison.
type entry struct {
	results.Run
	// number is such as "#2", and name also has the folder and the place.
	number, name string
	details      results.RunDetails
	set          results.TestSet
	timed        timedRun
}

// comparison holds runs against each other.
type comparison struct {
	entries   []entry
	simulated bool
}

// Compare holds all the runs of some studies against each other. The document has one section.
func Compare(studies []Located) Document {
	var c comparison
	var names []string
	for _, study := range studies {
		name := study.shortName(studies)
		names = append(names, name)
		for i, run := range study.Results.Runs {
			e := entry{Run: run, number: fmt.Sprint("#", len(c.entries)+1), details: study.Details.Runs[i]}
			e.name, e.set = strings.TrimSuffix(fmt.Sprintf("%s %s, %s", e.number, name, run.Place), ", "), study.Details.TestSets[e.details.TestSet]
			e.timed = study.timed(i, strings.TrimPrefix(e.name, e.number+" "))
			c.entries, c.simulated = append(c.entries, e), c.simulated || run.Simulated
		}
	}
	return Document{Title: "Comparison of " + words.Few(names), Simulated: c.simulated, Sections: []Section{
		{Title: "Comparison", Tables: c.tables(), Figures: c.figures()},
	}}
}

func (c comparison) caption(title string) string {
	if c.simulated {
		return title + " (" + simulatedMark + ")"
	}
	return title
}

func (c comparison) tables() []Table {
	runs := Table{Name: "runs", Caption: c.caption("Runs"), Text: 3, Header: slices.Concat([]string{"Run", "Model", "Split", "Parameters", "Epochs", "Accuracy"}, boundColumns)}
	mixed := c.simulated && slices.ContainsFunc(c.entries, func(e entry) bool { return !e.Simulated })
	for _, e := range c.entries {
		if mixed && e.Simulated {
			e.name += " (" + simulatedMark + ")"
		}
		runs.Rows = append(runs.Rows, append([]string{e.name, e.Model, e.Split, comma(e.Parameters), comma(len(e.Epochs)), score(e.Test.Accuracy)}, boundCells(e.Test.Interval.Bounds)...))
	}
	runs.Notes = scopedNotes(c.entries, func(e entry) (string, []string) { return e.number, append(sweepNotes(e.Run), e.Notes...) })
	tables := []Table{runs}
	if differences := c.differences(); len(differences.Rows) > 0 {
		tables = append(tables, differences)
	} else {
		tables[0].Notes = append(tables[0].Notes, "The specs and the data do not differ.")
	}
	if paired := c.paired(); len(paired.Rows) > 0 {
		return append(tables, paired)
	}
	tables[0].Notes = append(tables[0].Notes, "There is no paired test, since no two runs have the same test windows and classes.")
	return tables
}

func (c comparison) differences() Table {
	values, fields := make([]map[string]string, len(c.entries)), map[string]string{}
	for i, e := range c.entries {
		values[i] = map[string]string{"(the data's hash)": fmt.Sprintf("%.12s", e.DataSHA256)}
		leaves(e.Spec, nil, values[i])
		maps.Copy(fields, values[i])
	}
	delete(fields, "name")
	grid := [][]string{{"Field"}}
	for _, e := range c.entries {
		grid[0] = append(grid[0], e.number)
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if slices.ContainsFunc(values, func(its map[string]string) bool { return its[field] != values[0][field] }) {
			row := []string{field}
			for _, its := range values {
				row = append(row, cmp.Or(its[field], missing))
			}
			grid = append(grid, row)
		}
	}
	if len(c.entries) > mostRunColumns && len(grid) > 1 {
		grid[0][0] = "Run"
		grid = transposed(grid)
	}
	return Table{Name: "differences", Caption: "The spec fields that differ", Header: grid[0], Rows: grid[1:], Text: len(grid[0])}
}

func transposed(grid [][]string) [][]string {
	turned := make([][]string, len(grid[0]))
	for _, row := range grid {
		for i, text := range row {
			turned[i] = append(turned[i], text)
		}
	}
	return turned
}

// paired holds each run against the first one with the same test set.
func (c comparison) paired() Table {
	table := Table{
		Name: "paired", Caption: c.caption("Paired tests, on the same test windows"), Text: 3,
		Header: []string{"Run", "Against", "Unit", "Better in", "Worse in", "Equal in", "Gain, points", "p"},
		Notes: []string{
			"p is two-sided, from flipping the sign of whole units at random, and is not corrected for the number of rows.",
			"It is about these trained models. Another training seed could rank them otherwise.",
		},
	}
	for i, e := range c.entries {
		first := slices.IndexFunc(c.entries, func(other entry) bool {
			return other.details.TestSet == e.details.TestSet && slices.Equal(other.set.Units, e.set.Units)
		})
		if first == i {
			continue
		}
		against, leads := c.entries[first], make([]int, slices.Max(e.set.Units)+1)
		for row, unit := range e.set.Units {
			leads[unit] += e.details.Right[row] - against.details.Right[row]
		}
		bySign := map[int]int{}
		for _, lead := range leads {
			bySign[cmp.Compare(lead, 0)]++
		}
		p := missing
		if len(leads) >= metrics.FewestUnits {
			p = fmt.Sprintf("%.4f", metrics.PairedP(leads))
		} else {
			table.Notes = addNew(table.Notes, fmt.Sprintf("With fewer than %d units there is no p.", metrics.FewestUnits))
		}
		table.Rows = append(table.Rows, []string{
			e.name, against.name, e.Test.Interval.Unit, comma(bySign[1]), comma(bySign[-1]), comma(bySign[0]), points(e.Test.Accuracy - against.Test.Accuracy), p,
		})
	}
	return table
}

func (c comparison) figures() []figure.Figure {
	var timed []timedRun
	ranges := figure.Ranges{Label: "Test accuracy"}
	for _, e := range c.entries {
		timed = append(timed, e.timed)
		ranges.Names, ranges.Points = append(ranges.Names, e.name), append(ranges.Points, figure.Point{Y: e.Test.Accuracy, Bounds: (*[2]float64)(e.Test.Interval.Bounds)})
	}
	if len(c.entries) > mostRanges {
		return timeFigures(timed)
	}
	return append(timeFigures(timed), figure.Figure{Name: "accuracy", Caption: "Test accuracy, with any 95% intervals.", Mark: mark(c.simulated), Drawing: ranges})
}

// leaves gives the values at the ends of a tree, by their paths.
func leaves(node any, at spec.Path, found map[string]string) {
	switch parent := node.(type) {
	case spec.Tree:
		for name, child := range parent {
			leaves(child, at.Join(name), found)
		}
	case []any:
		for i, item := range parent {
			leaves(item, at.Join(fmt.Sprint(i)), found)
		}
	default:
		found[at.String()] = spec.Text(node)
	}
}
