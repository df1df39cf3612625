package results

import (
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/core/spec"
)

// Expected is a figure that the spec states, beside the one that came out at one point.
type Expected struct {
	Place
	// Figure names it, as "f1 of bes_4G".
	Figure    string  `json:"figure"`
	From      string  `json:"from,omitempty"`
	Value     float64 `json:"value"`
	Tolerance float64 `json:"tolerance"`
	// Got is the mean over repeats, or nil if one of them gave no such figure.
	Got *float64 `json:"got"`
	Met bool     `json:"met"`
}

// Expect holds the results against each expectation, at each point that it picks.
func (r *Results) Expect(expectations []spec.Expectation) {
	for _, e := range expectations {
		for _, point := range r.Points {
			if !e.At.Picks(point) {
				continue
			}
			expected := Expected{Point: point, Control: e.Control, Figure: figureName(e), From: e.From, Value: e.Value, Tolerance: e.Tolerance}
			if got, ok := r.mean(e, expected.Place); ok {
				const rounding = 1e-12 // 0.75 is within 0.05 of 0.7
				expected.Got, expected.Met = &got, math.Abs(got-e.Value) <= e.Tolerance+rounding
			}
			r.Expected = append(r.Expected, expected)
		}
	}
}

func figureName(e spec.Expectation) string {
	name := e.Figure
	if e.Class != "" {
		name += " of " + e.Class
	}
	if e.View != "" {
		name += ", by " + e.View
	}
	if len(e.On) > 0 {
		name += ", on " + e.On.String()
	}
	return name
}

func (r *Results) mean(e spec.Expectation, at Place) (float64, bool) {
	here := func(p Place) bool { return p.Control == at.Control && spec.Show(p.Point) == spec.Show(at.Point) }
	sum, count, whole := 0.0, 0, !slices.ContainsFunc(r.Failures, func(f Failure) bool { return here(f.Place) })
	for _, run := range r.Runs {
		if !here(run.Place) {
			continue
		}
		test := run.Test
		if len(e.On) > 0 {
			i := slices.IndexFunc(run.Tests, func(t FurtherTest) bool { return e.On.Picks(t.Settings) })
			if i < 0 {
				return 0, false
			}
			test = run.Tests[i].Test
		}
		value, ok := test.figure(e)
		sum, count, whole = sum+value, count+1, whole && ok
	}
	return sum / float64(max(count, 1)), whole && count > 0
}

func (t Test) figure(e spec.Expectation) (float64, bool) {
	scores := t.Scores
	if e.View != "" {
		i := slices.IndexFunc(t.Views, func(v View) bool { return v.Name == e.View })
		if i < 0 {
			return 0, false
		}
		scores = t.Views[i].Scores
	}
	if e.Figure == "accuracy" {
		return scores.Accuracy, true
	}
	i := slices.IndexFunc(scores.Classes, func(c metrics.Class) bool { return c.Name == e.Class })
	if i < 0 {
		return 0, false
	}
	c := scores.Classes[i]
	return map[string]float64{"precision": c.Precision, "recall": c.Recall, "f1": c.F1}[e.Figure], true
}
