package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/figure"
	"rf-exp.example/rf-exp.git/core/spec"
)

// These keep a large sweep's figures readable, and few.
const (
	mostCharts = 6
	mostRanges = 40
)

// figures gives those that hold the study's runs against each other.
func (s *study) figures() (figures []figure.Figure) {
	switch axis := s.numericAxis(); {
	case axis != "":
		figures = s.accuracyCharts(axis)
	case len(s.Runs) > 1:
		figures = s.accuracyRanges()
	}
	for i := range figures {
		figures[i].Mark = mark(s.simulated)
	}
	var further []figure.Figure
	if field := s.crossedField(); field != "" && len(s.testSets) > 1 {
		further = s.generalizationCharts(field)
	} else if field := s.testedField(); field != "" {
		further = s.furtherCharts(field)
	}
	for i := range further {
		further[i].Mark = mark(s.simulated || s.testsSimulated())
	}
	return append(figures, further...)
}

func isSNR(field string) bool { return strings.Contains(strings.ToLower(field), "snr") }

// numericAxis picks the swept number to draw against: an SNR, or else the one with the most values.
func (s *study) numericAxis() (best string) {
	most := 1
	for _, axis := range s.axes {
		values := map[float64]bool{}
		for _, point := range s.Points {
			values[number(point[axis])] = true
		}
		if axis == "#" || slices.ContainsFunc(slices.Collect(maps.Keys(values)), math.IsNaN) || len(values) < 2 {
			continue
		}
		if isSNR(axis) {
			return axis
		}
		if len(values) > most {
			best, most = axis, len(values)
		}
	}
	return best
}

// testedField names the one number that the further test sets vary, if there is one.
func (s *study) testedField() string {
	if len(s.testSets) < 2 {
		return ""
	}
	for field := range s.testSets[0] {
		if !slices.ContainsFunc(s.testSets, func(settings spec.Tree) bool { return len(settings) != 1 || math.IsNaN(number(settings[field])) }) {
			return field
		}
	}
	return ""
}

func axisLabel(field, where string) string {
	if strings.HasSuffix(field, ".snrDB") {
		return strings.TrimSpace(where + " SNR (dB)")
	}
	return strings.TrimSpace(where + " " + field)
}

// lines gathers points into series by name.
type lines []figure.Series

func (l *lines) add(name string, point figure.Point) {
	i := slices.IndexFunc(*l, func(series figure.Series) bool { return series.Name == name })
	if i < 0 {
		i, *l = len(*l), append(*l, figure.Series{Name: name})
	}
	(*l)[i].Points = append((*l)[i].Points, point)
}

// charts draws the lines, a few to a figure.
func (l lines) charts(name, text, xLabel, yLabel string) (figures []figure.Figure) {
	if len(l) > mostCharts*mostSeries {
		text += fmt.Sprintf(" %d of %d lines are drawn.", mostCharts*mostSeries, len(l))
	}
	for some := range slices.Chunk(Spread(l, mostCharts*mostSeries), mostSeries) {
		for _, series := range some {
			slices.SortStableFunc(series.Points, func(a, b figure.Point) int { return cmp.Compare(a.X, b.X) })
		}
		drawn := figure.Figure{Name: name, Caption: text, Drawing: figure.Chart{XLabel: xLabel, YLabel: yLabel, Series: some}}
		if len(figures) > 0 {
			drawn.Name += fmt.Sprint("-", len(figures)+1)
		}
		figures = append(figures, drawn)
	}
	return figures
}

// seriesName tells a control at a point from the others, by all but one axis.
func (s *study) seriesName(point spec.Tree, except, control string, more ...string) string {
	rest := spec.Tree{}
	for axis, value := range point {
		// The last step of a path is enough, unless another axis has it too.
		short := axis[strings.LastIndex(axis, ".")+1:]
		if slices.ContainsFunc(s.axes, func(other string) bool { return other != axis && strings.HasSuffix("."+other, "."+short) }) {
			short = axis
		}
		if axis != except {
			rest[short] = value
		}
	}
	if len(s.controls) > 1 {
		control = cmp.Or(control, s.mainRun())
	}
	parts := append([]string{spec.Describe(rest), control}, more...)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// eachGroup visits every point and control that has a score.
func (s *study) eachGroup(visit func(point spec.Tree, control string, accuracy figure.Point)) {
	for _, point := range s.Points {
		for _, control := range s.controls {
			if g := s.group(point, control); len(g.runs) > 0 {
				visit(point, control, figure.Point{Y: mean(g.accuracies()), Bounds: (*[2]float64)(g.bounds())})
			}
		}
	}
}

func (s *study) accuracyCharts(axis string) []figure.Figure {
	var all lines
	s.eachGroup(func(point spec.Tree, control string, accuracy figure.Point) {
		accuracy.X = number(point[axis])
		all.add(s.seriesName(point, axis, control), accuracy)
	})
	return all.charts("accuracy", "Test accuracy against "+axis+", with any 95% intervals.", axisLabel(axis, ""), "Test accuracy")
}

func (s *study) accuracyRanges() []figure.Figure {
	ranges := figure.Ranges{Label: "Test accuracy"}
	s.eachGroup(func(point spec.Tree, control string, accuracy figure.Point) {
		ranges.Names, ranges.Points = append(ranges.Names, s.seriesName(point, "", control)), append(ranges.Points, accuracy)
	})
	if len(ranges.Names) < 2 || len(ranges.Names) > mostRanges {
		return nil
	}
	return []figure.Figure{{Name: "accuracy", Caption: "Test accuracy, with any 95% intervals.", Drawing: ranges}}
}

func (s *study) generalizationCharts(field string) []figure.Figure {
	var all lines
	s.eachGroup(func(point spec.Tree, control string, _ figure.Point) {
		r, x := s.reachOf(field, point, s.furtherAccuracies(point, control, &Table{})), number(point[field])
		all.add(s.seriesName(point, field, control, "on all others"), figure.Point{X: x, Y: r.others})
		all.add(s.seriesName(point, field, control, "on neighbours"), figure.Point{X: x, Y: r.neighbours})
	})
	return all.charts("generalization", "Mean accuracy at the values of "+field+" that a model was not trained on: all of them, and the next on each side.",
		axisLabel(field, "Training"), "Generalisation accuracy")
}

func (s *study) furtherCharts(field string) []figure.Figure {
	var all lines
	s.eachGroup(func(point spec.Tree, control string, _ figure.Point) {
		for i, accuracy := range s.furtherAccuracies(point, control, &Table{}) {
			all.add(s.seriesName(point, "", control), figure.Point{X: number(s.testSets[i][field]), Y: accuracy})
		}
	})
	return all.charts("further-tests", "Accuracy on the further test sets.", axisLabel(field, "Test"), "Test accuracy")
}
