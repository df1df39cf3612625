package search

import (
	"maps"
	"slices"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// longestList is far above any network's depth.
const longestList = 1000

func fault(at spec.Path, format string, args ...any) error {
	return sdk.ConfigErrorf(at.String(), format, args...)
}

func isInterval(t spec.Tree) bool { return t["min"] != nil || t["max"] != nil }
func isList(t spec.Tree) bool     { return t["each"] != nil || t["count"] != nil }

// isDomain tells a range or a drawn list from a struct of further fields.
func isDomain(t spec.Tree) bool { return isInterval(t) || isList(t) }

// parseDomain reads the domain written at a path of the spec. A plain value is a domain of one.
func parseDomain(written any, at spec.Path) (domain, error) {
	if values, ok := written.([]any); ok {
		if len(values) == 0 {
			return nil, fault(at, "the list of choices is empty; give one or more")
		}
		return choices(values), nil
	}
	fields, ok := written.(spec.Tree)
	switch {
	case !ok:
		return choices{written}, nil
	case len(fields) == 0:
		return nil, fault(at, "the range is empty; give a list of choices, or `min` and `max`")
	case isInterval(fields):
		return parseInterval(fields, at)
	case isList(fields):
		return parseList(fields, at)
	}
	parsed := record{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var err error
		if parsed[name], err = parseDomain(fields[name], at.Join(name)); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}

// requireFields refuses any field but the known ones, the first two of which must be there.
func requireFields(fields spec.Tree, at spec.Path, known ...string) error {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, name) {
			return fault(at.Join(name), "there is no such field; %s", words.Suggest(name, known))
		}
	}
	if fields[known[0]] == nil || fields[known[1]] == nil {
		return fault(at, "give both `%s` and `%s`", known[0], known[1])
	}
	return nil
}

func parseInterval(fields spec.Tree, at spec.Path) (domain, error) {
	if err := requireFields(fields, at, "min", "max", "step", "scale"); err != nil {
		return nil, err
	}
	numbers, whole := map[string]float64{}, true
	for _, name := range []string{"min", "max", "step"} {
		switch value := fields[name].(type) {
		case nil:
		case int64:
			numbers[name] = float64(value)
		case float64:
			numbers[name], whole = value, false
		default:
			return nil, fault(at.Join(name), "%s is not a number", spec.Show(value))
		}
	}
	scale, stepped := fields["scale"], fields["step"] != nil
	r := interval{min: numbers["min"], max: numbers["max"], step: numbers["step"], log: scale == "log"}
	switch {
	case r.min > r.max:
		return nil, fault(at, "the range is reversed, from %g down to %g; swap `min` and `max`", r.min, r.max)
	case stepped && (r.step <= 0 || scale != nil):
		return nil, fault(at.Join("step"), "a step is above 0, and comes without a `scale`")
	case scale != nil && scale != "log" && scale != "linear":
		return nil, fault(at.Join("scale"), "%s is not allowed; %s", spec.Show(scale), words.Suggest(spec.Text(scale), []string{"linear", "log"}))
	case r.log && r.min <= 0:
		return nil, fault(at.Join("min"), "a log scale starts above 0")
	case whole && !stepped && scale == nil:
		r.step = 1
	}
	return r, nil
}

func parseList(fields spec.Tree, at spec.Path) (domain, error) {
	if err := requireFields(fields, at, "count", "each"); err != nil {
		return nil, err
	}
	count, err := parseDomain(fields["count"], at.Join("count"))
	if err != nil {
		return nil, err
	}
	span, isSpan := count.(interval)
	for k := range count.edges() {
		if n, ok := count.edge(k).(int64); !ok || n < 0 || n > longestList || isSpan && (span.step == 0 || span.step != float64(int64(span.step))) {
			return nil, fault(at.Join("count"), "a list's length is a whole number from 0 to %d", longestList)
		}
	}
	each, err := parseDomain(fields["each"], at.Join("each"))
	return list{count, each}, err
}
