package execute

import (
	"errors"
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// checkExpectations refuses, before training, an expectation about something that the study will not give.
func (p *Plan) checkExpectations() error {
	s := p.points[0].spec
	for i, e := range s.Expect {
		var err error
		var points []string
		picked := false
		for _, at := range p.points {
			point := at.runs[0].place.Point
			if points = append(points, spec.Describe(point)); e.At.Picks(point) && err == nil {
				picked, err = true, at.checkExpectation(e)
			}
		}
		if !picked {
			err = sdk.ConfigErrorf("at", "no point of the sweep has these values; the points are %q", words.Few(slices.Compact(points)))
		}
		if err != nil {
			return s.Blame(fmt.Sprintf("expect[%d]", i), err)
		}
	}
	return nil
}

func (at *point) checkExpectation(e spec.Expectation) error {
	r, err := named(at.runs, e.Control, "control", func(r *run) string { return r.place.Control })
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(slices.Clone(r.tests), func(t furtherTest) bool { return !e.On.Picks(t.settings) })
	if len(e.On) > 0 && len(others) != 1 {
		return sdk.ConfigErrorf("on", "%d of the spec's `tests` have these values; give the values of one", len(others))
	}
	head := r.data.Head
	if e.View != "" {
		view, err := named(r.data.Views, e.View, "view", func(v sdk.View) string { return v.Name })
		if head = view.Head; err != nil {
			return err
		}
	}
	switch {
	case e.Figure == "accuracy" && e.Class != "":
		return sdk.ConfigErrorf("class", `accuracy is of all classes; for one, set figure to "precision", "recall" or "f1"`)
	case e.Figure != "accuracy":
		_, err = named(head.Classes, e.Class, "class", func(class string) string { return class })
	}
	return err
}

// named finds the item with a name, or blames the field that gave it.
func named[T any](items []T, name, field string, nameOf func(T) string) (found T, err error) {
	var names []string
	for _, item := range items {
		if nameOf(item) == name {
			return item, nil
		} else if nameOf(item) != "" {
			names = append(names, nameOf(item))
		}
	}
	return found, sdk.ConfigErrorf(field, "there is no %s %q; %s", field, name, words.Suggest(name, names))
}

// misses is the error for the expectations that were not met.
func misses(expected []results.Expected) error {
	var missed []error
	for _, e := range expected {
		if name := e.Figure; !e.Met {
			if place := e.Place.String(); place != "" {
				name += " at " + place
			}
			missed = append(missed, fmt.Errorf("the %s is not within %g of the expected %g", name, e.Tolerance, e.Value))
		}
	}
	return errors.Join(missed...)
}
