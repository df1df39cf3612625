package spec

import (
	"encoding/json"
	"fmt"
	"maps"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	schemas "rf-exp.example/rf-exp.git/cue"
)

// Paper holds a paper's figures for one task.
type Paper struct {
	Citation string `json:"citation"`
	// Collection names the data that the figures were measured on.
	Collection string  `json:"collection"`
	Accuracy   float64 `json:"accuracy"`
	// Classes holds each class's precision, recall and F1.
	Classes map[string][3]float64 `json:"classes"`
	Remark  string                `json:"remark,omitempty"`
	// Deviations are the ways in which a spec departs from the paper.
	Deviations []string `json:"deviations"`
}

// Paper returns the figures that the spec's `published` names, or nil if it names none.
func (s *Spec) Paper() (*Paper, error) {
	if s.Published == "" {
		return nil, nil
	}
	value := cuecontext.New().CompileString(schemas.Published).LookupPath(cue.MakePath(cue.Str(s.Published)))
	tree, err := toTree(value, nil, func(Path, cue.Value) {})
	if err != nil {
		return nil, err
	}
	var paper Paper
	if err := json.Unmarshal([]byte(Show(tree)), &paper); err != nil {
		return nil, err
	}
	for name, theirs := range children(Path{"settings"}.In(tree)) {
		paper.Deviations = append(paper.Deviations, differences(s.Portable[name], theirs, Path{name})...)
	}
	return &paper, nil
}

func differences(ours, theirs any, path Path) []string {
	if Show(ours) == Show(theirs) {
		return nil
	}
	ourFields, ok := ours.(Tree)
	theirFields, _ := theirs.(Tree)
	if !ok || theirFields == nil {
		describe := func(value any) string {
			if value == nil {
				return "not set"
			}
			return Show(value)
		}
		return []string{fmt.Sprintf("%s is %s here, and %s in the paper's setting.", path, describe(ours), describe(theirs))}
	}
	names := maps.Clone(ourFields)
	maps.Copy(names, theirFields)
	var found []string
	for name := range children(names) {
		found = append(found, differences(ourFields[name], theirFields[name], path.Join(name))...)
	}
	return found
}
