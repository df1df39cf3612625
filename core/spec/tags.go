package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"

	"rf-exp.example/rf-exp.git/internal/words"
)

// checkTags refuses a tag that the spec does not declare. It gives a bare bool tag its value, true.
func checkTags(file string, text []byte, tags []string) ([]string, error) {
	if len(tags) == 0 {
		return nil, nil
	}
	if ending(file) != ".cue" {
		return nil, &Error{Where: "-t " + tags[0], Message: "only a CUE spec has tags; use --set PATH=VALUE"}
	}
	syntax, err := parser.ParseFile(file, text)
	if err != nil {
		return tags, nil //nolint:nilerr // Evaluation reports the syntax error, with its place.
	}
	declared := declaredTags(syntax)
	tags = slices.Clone(tags)
	for i, tag := range tags {
		name, value, hasValue := strings.Cut(tag, "=")
		choices, ok := declared[name]
		switch {
		case !ok:
			return nil, &Error{Where: "-t " + tag, Message: fmt.Sprintf("%s has no tag %q; %s", file, name, words.Suggest(name, slices.Sorted(maps.Keys(declared))))}
		case len(choices) > 0 && !slices.Contains(choices, value):
			return nil, &Error{Where: "-t " + tag, Message: fmt.Sprintf("%q is not allowed; %s", value, words.Suggest(value, choices))}
		case hasValue && value == "":
			return nil, &Error{Where: "-t " + tag, Message: "the value is empty; give one, or leave the tag out"}
		case !hasValue:
			tags[i] += "=true"
		}
	}
	return tags, nil
}

// declaredTags maps each tag's name to the strings that it may take, if it lists them.
func declaredTags(syntax *ast.File) map[string][]string {
	declared := map[string][]string{}
	ast.Walk(syntax, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok {
			for _, attribute := range field.Attrs {
				if key, body := attribute.Split(); key == "tag" {
					name, _, _ := strings.Cut(body, ",")
					declared[name] = choicesIn(sourceText(field.Value))
				}
			}
		}
		return true
	}, nil)
	return declared
}

// traceTags marks the strings that start with a tag's value, so that a path typed on the command line
// is relative to the working folder. It evaluates the spec again with a marked value to be sure.
func (d *Document) traceTags(text []byte, tags []string) {
	const mark = "/traced/"
	for i, tag := range tags {
		name, value, _ := strings.Cut(tag, "=")
		var suspects []Path
		eachString(d.tree, nil, func(path Path, s string) {
			if value != "" && strings.HasPrefix(s, value) {
				suspects = append(suspects, path)
			}
		})
		if len(suspects) == 0 {
			continue
		}
		marked, err := evaluate(d.File, text, slices.Replace(slices.Clone(tags), i, i+1, name+"="+mark+value))
		if err != nil {
			continue // The tag takes only set values, so it is no path.
		}
		for _, path := range suspects {
			if s, _ := path.In(marked.tree).(string); strings.HasPrefix(s, mark) {
				d.origins = append(d.origins, origin{path: path, where: "-t " + tag, folder: "."})
			}
		}
	}
}

func eachString(node any, path Path, visit func(Path, string)) {
	if s, ok := node.(string); ok {
		visit(path, s)
	}
	for step, child := range children(node) {
		eachString(child, path.Join(step), visit)
	}
}
