package spec

import (
	"encoding/json"
	"slices"
	"strconv"

	"rf-exp.example/rf-exp.git/internal/limit"
)

// Step is an entry of `features`: a plugin, or else the chains of a join.
type Step struct {
	Plugin
	Join [][]Step
}

// UnmarshalJSON reads either.
func (s *Step) UnmarshalJSON(data []byte) error {
	var entry struct {
		Use  string
		Join json.RawMessage
	}
	if err := json.Unmarshal(data, &entry); err != nil || entry.Use != "" {
		return s.Plugin.UnmarshalJSON(data)
	}
	return json.Unmarshal(entry.Join, &s.Join)
}

// eachPlugin yields the plugins of a chain, depth first.
func eachPlugin(path Path, chain []Step, yield func(Path, *Plugin) bool) bool {
	for i := range chain {
		step, at := &chain[i], path.Join(strconv.Itoa(i))
		if step.Join == nil && !yield(at, &step.Plugin) {
			return false
		}
		for k, inner := range step.Join {
			if !eachPlugin(at.Join("join", strconv.Itoa(k)), inner, yield) {
				return false
			}
		}
	}
	return true
}

// stepPlaces lists the entries of the unchecked chain at path, and those of its joins.
func stepPlaces(tree Tree, path Path) (places []Path) {
	chain, _ := path.In(tree).([]any)
	for i := range children(chain) {
		places = append(places, path.Join(i))
		if chains, ok := path.Join(i, "join").In(tree).([]any); ok && path.Join(i, "use").In(tree) == nil {
			for k := range children(chains) {
				places = append(places, stepPlaces(tree, path.Join(i, "join", k))...)
			}
		}
	}
	return places
}

// checkSteps refuses too many steps, and an entry that is neither a plugin nor only a join.
func (d *Document) checkSteps() error {
	for i, path := range stepPlaces(d.tree, Path{"features"}) {
		entry, isStruct := path.In(d.tree).(Tree)
		chains, _ := entry["join"].([]any)
		_, named := entry["use"].(string)
		switch {
		case i == limit.Steps:
			return d.errorf(path, "this is past the limit of %d feature steps; use fewer", limit.Steps)
		case named || !isStruct && len(path) == 2: // The core's schema words that.
		case entry["join"] == nil || len(entry) > 1:
			return d.errorf(path.Join("use"), "this field is required; give a plugin's name, or only `join`")
		case len(chains) == 0 || slices.ContainsFunc(chains, func(chain any) bool { _, ok := chain.([]any); return !ok }):
			return d.errorf(path.Join("join"), "give a list of chains, as [[{use: \"spectrum\"}], [{use: \"autocorrelation\"}]]")
		}
	}
	return nil
}
