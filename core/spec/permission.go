package spec

import (
	"slices"

	"cuelang.org/go/cue"

	"rf-exp.example/rf-exp.git/sdk"
)

// Permit refuses a document whose source has a field marked @permission(NAME), unless NAME is granted.
// It looks past every other fault, so that it can come first.
func (c *Checker) Permit(d *Document, granted []string) error {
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
