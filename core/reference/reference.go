// Package reference turns the schemas of the core and of plugins into the manual's list of fields, and
// into schemas for editors.
//
// It reads their syntax and not their values, since evaluation drops the branches that defaults do not take.
package reference

import (
	"fmt"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"

	"rf-exp.example/rf-exp.git/core/host"
	schemas "rf-exp.example/rf-exp.git/cue"
	"rf-exp.example/rf-exp.git/sdk"
)

// Reference holds the schema of a spec, and those of some plugins.
type Reference struct {
	core    schema
	plugins []plugin
}

type plugin struct {
	host.Entry
	schema
}

// schema is a CUE file, and the definition in it that a spec must meet.
type schema struct {
	file *ast.File
	field
}

// places tells where a spec names the plugins of each kind.
var places = []struct {
	kind           sdk.Kind
	field, heading string
	isList         bool
}{
	{sdk.KindSource, "source", "Sources", false},
	{sdk.KindFeature, "features", "Features", true},
	{sdk.KindTask, "task", "Tasks", false},
	{sdk.KindModel, "model", "Models", false},
}

// New reads the core's schema and the plugins'.
func New(plugins []host.Entry) (*Reference, error) {
	core, err := readSchema(schemas.Experiment, "#Experiment")
	if err != nil {
		return nil, err
	}
	r := &Reference{core: core}
	for _, entry := range plugins {
		config, err := readSchema(entry.Schema, "#Config")
		if err != nil {
			return nil, fmt.Errorf("the schema of the %s: %w", entry, err)
		}
		r.plugins = append(r.plugins, plugin{entry, config})
	}
	return r, nil
}

func readSchema(text, definition string) (schema, error) {
	file, err := parser.ParseFile("schema.cue", text, parser.ParseComments)
	if err != nil {
		return schema{}, err
	}
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.Field); ok && sourceText(f.Label) == definition {
			return schema{file, field{doc: docOf(f), value: new(reader).value(f.Value)}}, nil
		}
	}
	return schema{}, fmt.Errorf("it does not define %s", definition)
}

func (r *Reference) ofKind(kind sdk.Kind) (plugins []plugin) {
	for _, p := range r.plugins {
		if p.Kind == kind {
			plugins = append(plugins, p)
		}
	}
	return plugins
}
