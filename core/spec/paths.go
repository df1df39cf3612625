package spec

import (
	"cmp"
	"os"
	"path/filepath"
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
	return file, nil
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
