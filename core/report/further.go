package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/core/spec"
)

// reach holds a model's mean accuracy on the values of a field that it was not trained on.
type reach struct {
	// others is over all of them, and neighbours over the next one on each side.
	others, neighbours float64
}

// furtherTables gives each control's matrix of points by test sets. Where the test sets vary one swept
// number, such as the SNR, it adds how well each model carries over to the other values.
func (s *study) furtherTables() []Table {
	if len(s.testSets) == 0 {
		return nil
	}
	var tables []Table
	reaches := map[string][]reach{}
	field := s.crossedField()
	for _, control := range s.controls {
		table := s.matrixHead(control, field)
		var others, neighbours []float64
		for _, point := range s.Points {
			accuracies, row := s.furtherAccuracies(point, control, &table), s.row(point)
			for _, accuracy := range accuracies {
				row = append(row, score(accuracy))
			}
			if field != "" {
				r := s.reachOf(field, point, accuracies)
				reaches[control], others, neighbours = append(reaches[control], r), append(others, r.others), append(neighbours, r.neighbours)
				row = append(row, score(r.others), score(r.neighbours))
			}
			table.Rows = append(table.Rows, row)
		}
		if field != "" {
			table.Footer = s.meanRow(append(make([]string, len(s.testSets)), score(mean(others)), score(mean(neighbours)))...)
		}
		tables = append(tables, table)
	}
	if field != "" {
		tables = append(tables, s.reachGains(field, reaches))
	}
	return tables
}

func (s *study) matrixHead(control, field string) Table {
	title := "Accuracy on further test sets"
	var columns []string
	for _, settings := range s.testSets {
		if field == "" {
			columns = append(columns, spec.Describe(settings))
		} else {
			columns = append(columns, spec.Text(settings[field]))
		}
	}
	if field != "" {
		title, columns = fmt.Sprintf("Accuracy by %s in training (rows) and in the test (columns)", field), append(columns, "Others", "Neighbours")
	}
	if len(s.controls) > 1 {
		title += ": " + cmp.Or(control, s.mainRun())
	}
	marked := *s
	marked.simulated = s.simulated || s.testsSimulated()
	return marked.table(fmt.Sprint("further-tests-", slices.Index(s.controls, control)), title, columns...)
}

// furtherAccuracies gives the mean over repeats on each test set, and adds those sets' notes to table.
func (s *study) furtherAccuracies(point spec.Tree, control string, table *Table) []float64 {
	accuracies := make([]float64, len(s.testSets))
	for i, settings := range s.testSets {
		var repeats []float64
		for _, run := range s.group(point, control).runs {
			for _, test := range run.Tests {
				if !same(test.Settings, settings) {
					continue
				}
				repeats = append(repeats, test.Accuracy)
				for _, note := range test.Notes {
					table.Notes = addNew(table.Notes, spec.Describe(settings)+": "+note)
				}
			}
		}
		accuracies[i] = mean(repeats)
	}
	return accuracies
}

// crossedField names the one number that both the test sets and the sweep vary, if there is one.
func (s *study) crossedField() string {
	for _, axis := range s.axes {
		other := func(settings spec.Tree) bool { return len(settings) != 1 || math.IsNaN(number(settings[axis])) }
		if !slices.ContainsFunc(s.testSets, other) {
			return axis
		}
	}
	return ""
}

// number is NaN for a value that is none.
func number(value any) float64 {
	switch value := value.(type) {
	case int64:
		return float64(value)
	case float64:
		return value
	}
	return math.NaN()
}

func (s *study) reachOf(field string, point spec.Tree, accuracies []float64) reach {
	var others []float64
	nearest, distance := []float64{math.NaN(), math.NaN()}, [2]float64{math.Inf(1), math.Inf(1)}
	for i, settings := range s.testSets {
		away := number(settings[field]) - number(point[field])
		if away == 0 {
			continue
		}
		others = append(others, accuracies[i])
		if side := max(0, cmp.Compare(away, 0)); math.Abs(away) < distance[side] {
			nearest[side], distance[side] = accuracies[i], math.Abs(away)
		}
	}
	return reach{others: mean(others), neighbours: mean(nearest)}
}

func (s *study) reachGains(field string, reaches map[string][]reach) Table {
	table := s.table("generalization", "Mean gains away from the "+field+" trained on")
	table.Header, table.Text = []string{"Of", "Over", "Accuracy", "Against", "Gain, relative", "Gain, points"}, 2
	add := func(ofName, overName string, pair func(point int) gain) {
		var gains []gain
		for point := range s.Points {
			gains = append(gains, pair(point))
		}
		of, over, relative := meanGain(gains)
		table.Rows = append(table.Rows, []string{ofName, overName, score(of), score(over), percent(relative), points(of - over)})
	}
	main := reaches[""]
	for _, control := range s.controls[1:] {
		add(s.mainRun()+" on the others", control+" on the others", func(i int) gain { return gain{main[i].others, reaches[control][i].others} })
	}
	add(s.mainRun()+" on its neighbours", s.mainRun()+" on the others", func(i int) gain { return gain{main[i].neighbours, main[i].others} })
	table.Notes = []string{"Others are all values but the one trained on; neighbours are the next on each side. A relative gain is the mean of the rows' relative gains."}
	return table
}
