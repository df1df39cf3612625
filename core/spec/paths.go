package spec

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// PathField is a field of a spec that names a file or a folder.
type PathField struct {
	Path Path
	// File is absolute.
	File string
	// Code marks a file that is run.
	Code bool
	// standIn takes the place of an emptied path: a program goes by its plugin's name.
	standIn string
}

// OneRun gives the part of the resolved spec that describes one run.
func (s *Spec) OneRun() Tree { return without(s.Resolved, studyFields...) }

// WithPaths gives the part of the spec that describes one run, with each path as change gives it.
func (s *Spec) WithPaths(change func(PathField) string) Tree {
	return without(s.withPaths(change), studyFields...)
}

func (s *Spec) withPaths(change func(PathField) string) Tree {
	var tree any = s.Resolved
	for _, field := range s.Paths {
		tree, _ = replaced(tree, field.Path, cmp.Or(change(field), field.standIn)) // The path was found in the tree.
	}
	return tree.(Tree)
}

// resolve makes a field's path absolute, and refuses code that may not be run.
func (c *Checker) resolve(d *Document, field PathField, given string) (string, error) {
	file, err := absolute(given, d.originOf(field.Path).folder)
	if err != nil {
		return "", d.errorf(field.Path, "%v", err)
	}
	if field.Code && c.MayRun != nil && !c.MayRun(file) {
		return "", d.errorf(field.Path, "checking this would run the code in %s; if you trust it, add --allow-plugin %[1]s", file)
	}
	field.File = file
	c.resolved.Store([2]string{field.Path.String(), file}, field)
	return file, nil
}

// Anchored gives a whole document, sweep and search included, in a form that does not depend on where it
// lies, and the paths in it. It knows a path by having resolved it, so every variant must be checked first.
func (c *Checker) Anchored(d *Document) (Tree, []PathField) {
	var known, found []PathField
	for _, field := range c.resolved.Range {
		known = append(known, field.(PathField))
	}
	slices.SortFunc(known, func(a, b PathField) int { return slices.Compare(a.Path, b.Path) })
	tree := MapText(d.tree, func(path Path, text string) string {
		file, _ := absolute(text, d.originOf(path).folder)
		for _, field := range known {
			if field.File == file && fieldName(field.Path) == fieldName(path) {
				found = append(found, field)
				return file
			}
		}
		return text
	})
	return tree, found
}

// fieldName is the last name in a path that is no index. A step of a sweep's may hold several.
func fieldName(path Path) string {
	for _, step := range slices.Backward(ParsePath(strings.Join(path, "."))) {
		if _, err := strconv.Atoi(step); err != nil {
			return step
		}
	}
	return ""
}

// MapText returns a tree with each string as change gives it.
func MapText(tree Tree, change func(path Path, text string) string) Tree {
	var changed any = tree
	var visit func(path Path, node any)
	visit = func(path Path, node any) {
		if text, ok := node.(string); ok {
			if other := change(path, text); other != text {
				changed, _ = replaced(changed, path, other) // The path was found in the tree.
			}
		}
		for name, child := range children(node) {
			visit(path.Join(name), child)
		}
	}
	visit(nil, tree)
	return changed.(Tree)
}

// absolute resolves a path that may start at folder or at "~", which shells leave alone in data=~/x.
func absolute(path, folder string) (string, error) {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	return filepath.Abs(path)
}
