package spec

import (
	"slices"

	"cuelang.org/go/cue"

	"rf-exp.example/rf-exp.git/sdk"
)

// Permit is [Checker.PermitSource] for a document, and for each point of its sweep and each further test set.
// It looks past every other fault, so that it can come first.
func (c *Checker) Permit(d *Document, granted []string) error {
	err := c.PermitSource(d, granted)
	for _, field := range []string{"sweep", "tests"} {
		variants, _ := d.variants(Path{field}, field, sweptFields...)
		for _, variant := range variants {
			changes := slices.DeleteFunc(variant.Changes(), func(change Change) bool { return !change.Path.Under(Path{"source"}) })
			if changed, fault := d.Apply(changes...); err == nil && fault == nil && len(changes) > 0 {
				err = c.PermitSource(changed, granted)
			}
		}
	}
	return err
}

// PermitSource refuses a source that has a field marked @permission(NAME), unless NAME is granted.
func (c *Checker) PermitSource(d *Document, granted []string) error {
	source := Path{"source"}
	name, _ := source.Join("use").In(d.tree).(string)
	entry, _ := c.entryAt(d, sdk.KindSource, source.Join("use"), name)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	schema, _ := c.schema(entry.Schema, "#Config")
	for fields, err := schema.Fields(cue.Optional(true)); err == nil && fields.Next(); {
		attribute, path := fields.Value().Attribute("permission"), source.Join(fields.Selector().Unquoted())
		if attribute.Err() == nil && path.In(d.tree) != nil && !slices.Contains(granted, attribute.Contents()) {
			return d.errorf(path, "this spec needs leave to %s, which only the command line can give; if you may do so here, add --allow-%[1]s", attribute.Contents())
		}
	}
	return nil
}
