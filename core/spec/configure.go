package spec

import (
	"errors"
	"fmt"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

// Configure checks a plugin's fields, each given as "path=value", outside any spec. A fault of theirs is an
// [Error], and one of the plugin's schema is not.
func (c *Checker) Configure(entry host.Entry, sets []string) (config sdk.Config, err error) {
	d := &Document{File: entry.String(), tree: Tree{}}
	for _, set := range sets {
		if d, err = d.set(set); err != nil {
			return nil, err
		}
	}
	var tree any
	tree, files, err := c.conform(d, d.tree, entry.Schema, "#Config", nil)
	if _, blamesFields := errors.AsType[*Error](err); err != nil && !blamesFields {
		return nil, fmt.Errorf("%s: %w", entry, err)
	} else if err != nil {
		return nil, err
	}
	for _, field := range files {
		file, err := c.resolve(d, field, field.Path.In(tree).(string))
		if err != nil {
			return nil, err
		}
		tree, _ = replaced(tree, field.Path, file) // The path was found in the tree.
	}
	return sdk.Config(Show(tree)), nil
}
