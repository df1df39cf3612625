package spec

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/format"

	"rf-exp.example/rf-exp.git/internal/words"
)

// conform unifies the part of the document at path with a schema. It returns that part with its
// defaults, and the places of its @path() strings.
func (d *Document) conform(given Tree, schema cue.Value, path Path) (Tree, []PathField, error) {
	unified := schema.FillPath(cue.Path{}, given)
	if err := unified.Validate(cue.Concrete(true)); err != nil {
		// CUE's own errors are noisy, so the usual faults are looked for field by field.
		if err := errors.Join(d.faults(given, schema, path)...); err != nil {
			return nil, nil, err
		}
		// Of a disjunction's many errors, the deepest is from the branch that the user meant.
		causes := cueerrors.Errors(err)
		slices.Reverse(causes)
		cause := slices.MaxFunc(causes, func(a, b cueerrors.Error) int { return len(a.Path()) - len(b.Path()) })
		below := slices.DeleteFunc(cause.Path(), func(step string) bool { return strings.HasPrefix(step, "#") })
		return nil, nil, d.errorf(path.Join(below...), "%s", cueMessage(cause))
	}
	var files []PathField
	tree, err := toTree(unified, path, func(at Path, part cue.Value) {
		if attribute := part.Attribute("path"); attribute.Err() == nil && part.Kind() == cue.StringKind {
			files = append(files, PathField{Path: at, Code: attribute.Contents() == "code"})
		}
	})
	if err != nil {
		return nil, nil, d.errorf(path, "%v", err)
	}
	return tree.(Tree), files, nil
}

// faults lists the unknown fields, missing fields and wrong values in node.
func (d *Document) faults(node any, schema cue.Value, path Path) []error {
	if !schema.Exists() {
		return nil
	}
	switch node := node.(type) {
	case Tree:
		if schema.IncompleteKind()&cue.StructKind != 0 {
			return d.fieldFaults(node, schema, path)
		}
	case []any:
		if schema.IncompleteKind()&cue.ListKind != 0 {
			var faults []error
			for i, item := range children(node) {
				faults = append(faults, d.faults(item, schema.LookupPath(cue.MakePath(cue.AnyIndex)), path.Join(i))...)
			}
			return faults
		}
	default:
		if schema.FillPath(cue.Path{}, node).Validate() == nil {
			return nil
		}
	}
	return []error{d.errorf(path, "%s is not allowed; %s", Show(node), wanted(node, schema))}
}

func (d *Document) fieldFaults(given Tree, schema cue.Value, path Path) []error {
	var known, missing []string
	for fields, err := schema.Fields(cue.Optional(true)); err == nil && fields.Next(); {
		name := fields.Selector().Unquoted()
		known = append(known, name)
		if _, ok := given[name]; !ok && fields.Selector().ConstraintType() == cue.RequiredConstraint {
			missing = append(missing, name)
		}
	}
	var faults []error
	for name, value := range children(given) {
		if !schema.Allows(cue.Str(name)) {
			faults = append(faults, d.errorf(path.Join(name), "there is no such field; %s", words.Suggest(name, known)))
			continue
		}
		faults = append(faults, d.faults(value, schema.LookupPath(cue.MakePath(cue.Str(name).Optional())), path.Join(name))...)
	}
	if len(faults) > 0 {
		return faults // A missing field is most likely the misspelt one.
	}
	for _, name := range missing {
		faults = append(faults, d.errorf(path.Join(name), "this field is required; add it"))
	}
	return faults
}

// wanted says what a schema takes in place of value.
func wanted(value any, schema cue.Value) string {
	switch schema.IncompleteKind() {
	case cue.StructKind:
		if name, ok := value.(string); ok && schema.LookupPath(cue.MakePath(cue.Str("use").Optional())).Exists() {
			return "write {use: " + strconv.Quote(name) + "}"
		}
		return "give fields, as {name: value}"
	case cue.ListKind:
		return "give a list, as [a, b]"
	}
	constraint := sourceText(schema.Syntax())
	if typed, ok := value.(string); ok && choicesIn(constraint) != nil {
		return words.Suggest(typed, choicesIn(constraint))
	}
	if _, isText := value.(string); !isText && schema.FillPath(cue.Path{}, Show(value)).Validate() == nil {
		return "put it in double quotes"
	}
	return "the field takes " + constraint
}

// sourceText gives CUE syntax on one line.
func sourceText(node ast.Node) string {
	source, _ := format.Node(node) // What was parsed always formats.
	return strings.Join(strings.Fields(string(source)), " ")
}

var enumeration = regexp.MustCompile(`^(\*?"[^"|]*"( \| |$))+$`)

// choicesIn lists the strings of a constraint such as `*"a" | "b"`, and gives nil for any other.
func choicesIn(constraint string) []string {
	if !enumeration.MatchString(constraint) {
		return nil
	}
	choices := strings.Split(constraint, " | ")
	for i, choice := range choices {
		choices[i] = strings.Trim(choice, `*"`)
	}
	return choices
}
