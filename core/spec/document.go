package spec

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
)

// Document is a spec as the user gave it, not yet checked. It is never changed in place.
type Document struct {
	// File is the spec's path as the user typed it.
	File string
	tree Tree
	// origins run from the file's values to the latest change. The last that covers a path counts.
	origins []origin
}

// origin says where the value at a path, and all below it, was written.
type origin struct {
	path  Path
	where string
	// folder is what a relative file path in the value starts from.
	folder string
	// typed marks a --set.
	typed bool
}

// FromTree returns the document of a spec that was stored as JSON. Its relative paths start at file's folder.
func FromTree(file string, stored Tree) (*Document, error) {
	// Going through CUE gives the numbers the types that a tree has.
	tree, err := toTree(cuecontext.New().CompileString(Show(stored)), nil, func(Path, cue.Value) {})
	fields, ok := tree.(Tree)
	if err != nil || !ok {
		return nil, errors.Join(fmt.Errorf("%s holds no spec; run the study again", file), err)
	}
	return &Document{File: file, tree: fields}, nil
}

func (d *Document) originOf(path Path) origin {
	for _, o := range slices.Backward(d.origins) {
		if path.Under(o.path) {
			return o
		}
	}
	return origin{where: d.File, folder: filepath.Dir(d.File)}
}

func (d *Document) errorf(path Path, format string, args ...any) error {
	return &Error{Where: d.originOf(path).where, Path: path, Message: fmt.Sprintf(format, args...)}
}

// with returns the document with value at the origin's path.
func (d *Document) with(value any, o origin) (*Document, error) {
	tree, err := replaced(d.tree, o.path, value)
	if err != nil {
		return nil, &Error{Where: o.where, Path: o.path, Message: err.Error()}
	}
	// The change is also the origin of any parents that it had to make.
	for len(o.path) > 1 && o.path[:len(o.path)-1].In(d.tree) == nil {
		o.path = o.path[:len(o.path)-1]
	}
	return &Document{File: d.File, tree: tree.(Tree), origins: append(slices.Clip(d.origins), o)}, nil
}
