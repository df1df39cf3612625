package spec

import "encoding/json"

// Decode checks a document that is no experiment against a definition in a schema's text, and fills
// into from it, defaults included.
func (c *Checker) Decode(d *Document, schema, definition string, into any) error {
	tree, _, err := c.conform(d, d.tree, schema, definition, nil)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(Show(tree)), into)
}

// Errorf returns an [Error] that points at the line of a field, given as "rules[0].name".
func (d *Document) Errorf(field, format string, args ...any) error {
	return d.errorf(ParsePath(field), format, args...)
}

// Typed returns the document for a spec that the command line stands for. Its faults are blamed on where.
func Typed(where string, tree Tree) *Document { return &Document{File: where, tree: tree} }
