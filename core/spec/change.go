package spec

import (
	"slices"

	"github.com/dustin/go-humanize/english"
)

// Change puts a value into a spec, on behalf of a sweep, a search, a control or a test.
type Change struct {
	Path  Path
	Value any
	// From is where the spec gives the value, or the range that it was drawn from.
	From Path
}

// Apply returns the document with changes. A fault in a new value points at where that came from.
func (d *Document) Apply(changes ...Change) (*Document, error) {
	base := d
	for _, change := range changes {
		o := base.originOf(change.From)
		o.path, o.typed = change.Path, false
		var err error
		if d, err = d.with(change.Value, o); err != nil {
			return nil, err
		}
		for _, inner := range base.origins {
			if len(inner.path) > len(change.From) && inner.path.Under(change.From) {
				inner.path, inner.typed = change.Path.Join(inner.path[len(change.From):]...), false
				d.origins = append(d.origins, inner)
			}
		}
	}
	return d, nil
}

// Changes lists the values in the struct at from, whose field names are paths. A nested struct carries
// its path on, unless isValue says that it is a value. Parents come before their children.
func (d *Document) Changes(from Path, isValue func(Tree) bool) []Change {
	var changes []Change
	var collect func(path, from Path)
	collect = func(path, from Path) {
		for name, value := range children(from.In(d.tree)) {
			change := Change{Path: path.Join(ParsePath(name)...), Value: value, From: from.Join(name)}
			if nested, ok := value.(Tree); ok && len(nested) > 0 && !isValue(nested) {
				collect(change.Path, change.From)
			} else {
				changes = append(changes, change)
			}
		}
	}
	collect(nil, from)
	slices.SortStableFunc(changes, func(a, b Change) int { return slices.Compare(a.Path, b.Path) })
	return changes
}

// Restrict refuses a change outside the allowed top-level fields.
// Who names what makes the changes, as in "a search".
func (d *Document) Restrict(changes []Change, who string, allowed ...string) error {
	for _, change := range changes {
		if len(change.Path) == 0 || !slices.Contains(allowed, change.Path[0]) {
			return d.errorf(change.From, "%s cannot change %q; it may change only %s", who, change.Path.String(), english.WordSeries(allowed, "and"))
		}
	}
	return nil
}

// KeepsTyped refuses a change that would silently undo a --set.
func (d *Document) KeepsTyped(changes []Change) error {
	for _, change := range changes {
		for _, o := range d.origins {
			if o.typed && o.path.Under(change.Path) && o.path.In(d.tree) != nil {
				return d.errorf(o.path, "%s varies this field, so the value would have no effect; set that instead", change.From[:min(2, len(change.From))])
			}
		}
	}
	return nil
}
