package search

import (
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// Space is the set of configurations that a search draws from.
type Space []field

// field is one field of the spec, and the values that it may take.
type field struct {
	spec.Change
	domain domain
}

// NewSpace reads a spec's search.space. A fault is a [spec.Error].
func NewSpace(s *spec.Spec) (Space, error) {
	from := spec.Path{"search", "space"}
	changes := s.Document.Changes(from, isDomain)
	if len(changes) == 0 {
		return nil, s.Blame("", fault(from, "the space is empty; give it a field, as `model: rate: [0.01, 0.001]`"))
	}
	// Trials must see the same examples, or their validation losses could not be compared.
	if err := s.Document.Restrict(changes, "a search", "features", "model", "train"); err != nil {
		return nil, err
	}
	var space Space
	for _, change := range changes {
		if (spec.Path{"train", "epochs"}).Under(change.Path) {
			return nil, s.Blame("", fault(change.From, "train.epochs is the search's budget, and cannot be searched; name the other fields of train one by one"))
		}
		domain, err := parseDomain(change.Value, change.From)
		if err != nil {
			return nil, s.Blame("", err)
		}
		space = append(space, field{change, domain})
	}
	return space, s.Document.KeepsTyped(changes)
}

// Draw returns one attempt at a trial's configuration. Each value has a random stream of its own, so a
// change to one field's domain leaves the others' draws as they were.
func (s Space) Draw(seed uint64, trial, attempt int) []spec.Change {
	return s.configuration(func(f field) any {
		return f.domain.draw(random.Seed(seed, "search "+f.Path.String(), trial, attempt))
	})
}

// Edges returns configurations that, between them, give every field each of its choices and both ends of
// its range. If the schemas take all of them, they should take any draw.
func (s Space) Edges() [][]spec.Change {
	count := 0
	for _, f := range s {
		count = max(count, f.domain.edges())
	}
	edges := make([][]spec.Change, count)
	for k := range edges {
		edges[k] = s.configuration(func(f field) any { return f.domain.edge(k) })
	}
	return edges
}

func (s Space) configuration(value func(field) any) []spec.Change {
	changes := make([]spec.Change, len(s))
	for i, f := range s {
		changes[i] = spec.Change{Path: f.Path, Value: value(f), From: f.From}
	}
	return changes
}

// Values gives the searched fields of a drawn spec, by path.
func (s Space) Values(drawn *spec.Spec) spec.Tree {
	values := spec.Tree{}
	for _, f := range s {
		values[f.Path.String()] = drawn.Value(f.Path)
	}
	return values
}
