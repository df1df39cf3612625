package spec

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// CaseColumn is the name under which a list's case stands among a variant's settings.
const CaseColumn = "case"

// mostVariants is far above any study that could finish.
const mostVariants = 100_000

// runFields are those that describe one run.
var runFields = []string{"seed", "source", "windows", "split", "features", "task", "model", "train", "calibration"}

// sweptFields are those that a sweep may vary.
var sweptFields = slices.Concat(runFields, []string{"search", "controls", "tests", "published"})

// Variant is one point of a sweep, one control or one further test set.
type Variant struct {
	// Name is its case's, if that has one.
	Name string
	// Listed are its case's changes, and Grid its grid's.
	Listed, Grid []Change
}

// Changes returns all the variant's changes.
func (v Variant) Changes() []Change { return slices.Concat(v.Listed, v.Grid) }

// Settings tells the variant from its fellows, by the values that s, which has its changes, gave them.
func (v Variant) Settings(s *Spec) Tree {
	settings := Tree{}
	for _, change := range v.Grid {
		settings[change.Path.String()] = s.Value(change.Path)
	}
	if v.Name != "" {
		settings[CaseColumn] = v.Name
	} else if len(v.Listed) > 0 {
		listed := Tree{}
		for _, change := range v.Listed {
			listed[change.Path.String()] = s.Value(change.Path)
		}
		settings[CaseColumn] = Describe(listed)
	}
	return settings
}

// Distinguish numbers settings if any two are alike, as those of two folders with one name are.
func Distinguish(all []Tree) {
	distinct := map[string]bool{}
	for _, settings := range all {
		distinct[Describe(settings)] = true
	}
	for i, settings := range all {
		if len(distinct) < len(all) {
			settings["#"] = int64(i)
		}
	}
}

// Text gives a value for a table: a string bare, and anything else as JSON.
func Text(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return Show(value)
}

// Describe gives settings as "source.snrDB=10, features[0].streams=3".
func Describe(settings Tree) string {
	var parts []string
	for name, value := range children(settings) {
		if name == CaseColumn {
			parts = slices.Insert(parts, 0, Text(value))
		} else {
			parts = append(parts, name+"="+Text(value))
		}
	}
	return strings.Join(parts, ", ")
}

// cases reads the list of #Case at from.
func (d *Document) cases(from Path) ([]Variant, error) {
	var cases []Variant
	for i := range children(from.In(d.tree)) {
		name, _ := from.Join(i, "name").In(d.tree).(string)
		if name != "" && slices.ContainsFunc(cases, func(v Variant) bool { return v.Name == name }) {
			return nil, d.errorf(from.Join(i, "name"), "%q is used twice; give each its own name", name)
		}
		changes := d.Changes(from.Join(i, "set"), namesPlugin)
		if len(changes) == 0 {
			name = cmp.Or(name, "unchanged")
		}
		cases = append(cases, Variant{Name: name, Listed: changes})
	}
	return cases, nil
}

func namesPlugin(t Tree) bool { return t["use"] != nil }

// variants expands the #Variation at from. The last field of the grid, by name, varies fastest.
func (d *Document) variants(from Path, who string, allowed ...string) ([]Variant, error) {
	variants, err := d.cases(from.Join("list"))
	if err != nil {
		return nil, err
	}
	if len(variants) == 0 {
		variants = []Variant{{}}
	}
	for _, axis := range d.Changes(from.Join("grid"), func(Tree) bool { return false }) {
		values, _ := axis.Value.([]any)
		if len(values) == 0 {
			return nil, d.errorf(axis.From, "give a list of one or more values, as [0, 10, 20]")
		}
		if len(variants)*len(values) > mostVariants {
			return nil, d.errorf(axis.From, "the grid has over %d points; use fewer values, or a search", mostVariants)
		}
		for _, variant := range variants {
			if i := slices.IndexFunc(variant.Listed, func(c Change) bool { return c.Path.Under(axis.Path) }); i >= 0 {
				return nil, d.errorf(variant.Listed[i].From, "the grid varies this field, so the value would have no effect; set it in one place")
			}
		}
		var grown []Variant
		for _, variant := range variants {
			for i, value := range values {
				if slices.ContainsFunc(values[:i], func(other any) bool { return Show(other) == Show(value) }) {
					return nil, d.errorf(axis.From, "%s is listed twice; list it once, and use sweep.repeats to run a point again", Show(value))
				}
				next := variant
				next.Grid = append(slices.Clip(variant.Grid), Change{Path: axis.Path, Value: value, From: axis.From.Join(strconv.Itoa(i))})
				grown = append(grown, next)
			}
		}
		variants = grown
	}
	for _, variant := range variants {
		if err := d.Restrict(variant.Changes(), who, allowed...); err != nil {
			return nil, err
		}
	}
	return variants, nil
}
