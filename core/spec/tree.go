package spec

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"

	"rf-exp.example/rf-exp.git/internal/words"
)

// Tree is a spec as plain data: maps, lists, strings, bools, int64 and float64. A whole number is always
// an int64, so equal specs have equal JSON. Trees share their parts, and are never changed in place.
type Tree = map[string]any

// Path leads to a value in a tree, by field names and list indices.
type Path []string

var pathStep = regexp.MustCompile(`"[^"]*"|[^.\[\]"]+`)

// ParsePath reads "features[0].method" or "features.0.method". A name with dots goes in double quotes.
func ParsePath(text string) Path {
	path := pathStep.FindAllString(text, -1)
	for i, step := range path {
		path[i] = strings.Trim(step, `"`)
	}
	return path
}

// String gives the form "features[0].method".
func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		switch _, err := strconv.Atoi(step); {
		case err == nil:
			text.WriteString("[" + step + "]")
		case strings.ContainsAny(step, ".[]"):
			text.WriteString(`."` + step + `"`)
		default:
			text.WriteString("." + step)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Join returns the path that goes on from p by more steps.
func (p Path) Join(steps ...string) Path { return slices.Concat(p, steps) }

// Under reports whether p is prefix, or lies below it.
func (p Path) Under(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// In returns the value at p, or nil if there is none.
func (p Path) In(node any) any {
	for _, step := range p {
		switch parent := node.(type) {
		case Tree:
			node = parent[step]
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(parent) {
				return nil
			}
			node = parent[i]
		default:
			return nil
		}
	}
	return node
}

// replaced returns node with value at path. A nil value removes the field or list item.
func replaced(node any, path Path, value any) (any, error) {
	if len(path) == 0 {
		return value, nil
	}
	switch parent := node.(type) {
	case nil:
		if value == nil {
			return nil, nil
		}
		return replaced(Tree{}, path, value)
	case Tree:
		child, err := replaced(parent[path[0]], path[1:], value)
		parent = maps.Clone(parent)
		if parent[path[0]] = child; child == nil {
			delete(parent, path[0])
		}
		return parent, err
	case []any:
		i, err := strconv.Atoi(path[0])
		if err != nil || i < 0 || i >= len(parent) {
			return nil, fmt.Errorf("the list has %s, counted from 0, and none is %q", words.Count(len(parent), "item"), path[0])
		}
		parent = slices.Clone(parent)
		if parent[i], err = replaced(parent[i], path[1:], value); parent[i] == nil {
			parent = slices.Delete(parent, i, i+1)
		}
		return parent, err
	}
	return nil, fmt.Errorf("%s has no field %q", Show(node), path[0])
}

// Show gives a value as compact JSON, for messages and tables.
func Show(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // A tree holds nothing that JSON cannot.
	return strings.TrimSpace(text.String())
}

// toTree turns a concrete CUE value into plain data, and shows each part of it to visit.
func toTree(value cue.Value, path Path, visit func(Path, cue.Value)) (any, error) {
	visit(path, value)
	value, _ = value.Default()
	switch value.Kind() {
	case cue.StructKind:
		fields, err := value.Fields()
		tree := Tree{}
		for err == nil && fields.Next() {
			name := fields.Selector().Unquoted()
			if tree[name], err = toTree(fields.Value(), path.Join(name), visit); tree[name] == nil {
				delete(tree, name) // A null field is one left out.
			}
		}
		return tree, err
	case cue.ListKind:
		items, err := value.List()
		list := []any{}
		for err == nil && items.Next() {
			var item any
			item, err = toTree(items.Value(), path.Join(strconv.Itoa(len(list))), visit)
			list = append(list, item)
		}
		return list, err
	case cue.IntKind, cue.FloatKind:
		number, err := value.Float64()
		if err != nil && number != 0 {
			return nil, fmt.Errorf("%s: %v is too large a number", path, value)
		}
		return Number(number), nil
	}
	var scalar any
	err := value.Decode(&scalar)
	return scalar, err
}

// Number gives x as a tree holds it.
func Number(x float64) any {
	if x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		return int64(x)
	}
	return x
}

// children gives a struct's fields, sorted, or a list's items.
func children(node any) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		switch parent := node.(type) {
		case Tree:
			for _, name := range slices.Sorted(maps.Keys(parent)) {
				if !yield(name, parent[name]) {
					return
				}
			}
		case []any:
			for i, item := range parent {
				if !yield(strconv.Itoa(i), item) {
					return
				}
			}
		}
	}
}

// without returns a tree less some of its fields.
func without(tree Tree, names ...string) Tree {
	tree = maps.Clone(tree)
	for _, name := range names {
		delete(tree, name)
	}
	return tree
}
