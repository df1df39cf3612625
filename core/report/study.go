package report

import (
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
)

// Results gives the tables of a study that has at least one run.
func Results(r *results.Results) []Table {
	s := newStudy(r)
	return append(s.searchTables(), s.scoreTables()...)
}

func (s *study) scoreTables() (tables []Table) {
	if s.single() {
		tables = append(tables, runTables(s.Runs[0])...)
	} else {
		tables = append(tables, s.sweepTable())
	}
	if len(s.controls) > 1 && len(s.testSets) == 0 {
		tables = append(tables, s.gainTable())
	}
	return slices.Concat(tables, s.openSetTables(), s.furtherTables(), s.expectTables())
}

// study holds a study's results, sorted into points and controls.
type study struct {
	*results.Results
	// axes are the swept fields, with any list's case first.
	axes []string
	// controls starts with "", for the main run.
	controls []string
	// testSets holds the settings of each further test set.
	testSets []spec.Tree
	groups   map[[2]string]*group
	// splits has each split's name once.
	splits    []string
	simulated bool
}

// group holds the repeats of one control at one point.
type group struct {
	runs   []results.Run
	failed []string
}

func newStudy(r *results.Results) *study {
	s := &study{Results: r, controls: []string{""}, groups: map[[2]string]*group{}, axes: slices.Sorted(maps.Keys(r.Points[0]))}
	if i := slices.Index(s.axes, spec.CaseColumn); i > 0 {
		s.axes = slices.Insert(slices.Delete(s.axes, i, i+1), 0, spec.CaseColumn)
	}
	for _, run := range r.Runs {
		g := s.group(run.Point, run.Control)
		g.runs = append(g.runs, run)
		s.controls, s.splits = addNew(s.controls, run.Control), addNew(s.splits, run.Split)
		s.simulated = s.simulated || run.Simulated
		for _, test := range run.Tests {
			if !slices.ContainsFunc(s.testSets, func(known spec.Tree) bool { return same(known, test.Settings) }) {
				s.testSets = append(s.testSets, test.Settings)
			}
		}
	}
	for _, failure := range r.Failures {
		g := s.group(failure.Point, failure.Control)
		g.failed, s.controls = append(g.failed, failure.Cause), addNew(s.controls, failure.Control)
	}
	return s
}

// single reports whether the study is one run.
func (s *study) single() bool { return len(s.Runs) == 1 && len(s.Failures) == 0 }

// testsSimulated reports whether any further test set is simulated.
func (s *study) testsSimulated() bool {
	return slices.ContainsFunc(s.Runs, func(run results.Run) bool {
		return slices.ContainsFunc(run.Tests, func(test results.FurtherTest) bool { return test.Simulated })
	})
}

func addNew(list []string, more ...string) []string {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func same(a, b any) bool { return spec.Show(a) == spec.Show(b) }

func (s *study) group(point spec.Tree, control string) *group {
	key := [2]string{spec.Describe(point), control}
	if s.groups[key] == nil {
		s.groups[key] = &group{}
	}
	return s.groups[key]
}

// table starts a table whose first columns are the axes.
func (s *study) table(name, title string, columns ...string) Table {
	header := s.axes
	if len(header) == 0 {
		header = []string{""}
	}
	return Table{Name: name, Caption: caption(title, s.splitName(), s.simulated), Header: slices.Concat(header, columns), Text: len(header)}
}

func (s *study) splitName() string {
	if len(s.splits) > 2 {
		return "split as each row says"
	}
	return strings.Join(s.splits, ", or ")
}

// row starts a row of such a table.
func (s *study) row(point spec.Tree, cells ...string) []string {
	row := make([]string, max(1, len(s.axes)))
	for i, axis := range s.axes {
		row[i] = spec.Text(point[axis])
	}
	return append(row, cells...)
}

// meanRow is the last row of such a table.
func (s *study) meanRow(cells ...string) []string {
	row := make([]string, max(1, len(s.axes)))
	row[0] = "Mean"
	return append(row, cells...)
}

func (g *group) accuracies() []float64 {
	var all []float64
	for _, run := range g.runs {
		all = append(all, run.Test.Accuracy)
	}
	return all
}

// mean leaves out what is NaN, and is NaN if that is all.
func mean(values []float64) float64 {
	return stat.Mean(slices.DeleteFunc(slices.Clone(values), math.IsNaN), nil)
}
