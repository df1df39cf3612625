package spec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"rf-exp.example/rf-exp.git/core/host"
	schemas "rf-exp.example/rf-exp.git/cue"
	"rf-exp.example/rf-exp.git/sdk"
)

// Checker holds the compiled schemas. It is safe for concurrent use.
type Checker struct {
	// MayRun, if set, tells whether code at an absolute path may be run.
	MayRun func(path string) bool

	catalog *host.Catalog

	mutex    sync.Mutex
	cue      *cue.Context
	compiled map[string]cue.Value // by the schema's text
	// conformed is by the schema's text, the path and the given JSON.
	conformed map[[3]string]conformed
	// resolved holds each path that a spec has given, by its field and its file.
	resolved sync.Map
}

type conformed struct {
	tree  Tree
	files []PathField
}

// NewChecker returns a checker for specs that use the catalog's plugins.
func NewChecker(catalog *host.Catalog) *Checker {
	return &Checker{catalog: catalog, cue: cuecontext.New(), compiled: map[string]cue.Value{}, conformed: map[[3]string]conformed{}}
}

// Check checks a document, fills in its defaults and makes its paths absolute.
func (c *Checker) Check(d *Document) (*Spec, error) {
	return c.check(d, nil)
}

// CheckSource is Check for work that runs the source alone, and so needs no task or model.
func (c *Checker) CheckSource(d *Document) (*Spec, error) {
	variants, _ := d.variants(Path{"sweep"}, "a sweep", sweptFields...) // A faulty sweep is of no concern here.
	for _, variant := range variants {
		for _, change := range variant.Changes() {
			if change.Path[0] == "source" || change.Path[0] == "seed" {
				return nil, d.errorf(change.From, "the sweep varies the source, and a capture is of one; add --set sweep=null, and --set %s=VALUE", change.Path)
			}
		}
	}
	return c.check(d, Tree{"task": Tree{"use": ""}, "model": Tree{"use": ""}})
}

// CheckTrained checks the part of a stored model's spec that using the model needs.
func (c *Checker) CheckTrained(file string, stored Tree) (*Spec, error) {
	d, err := FromTree(file, without(stored, "source", "task"))
	if err != nil {
		return nil, err
	}
	return c.check(d, Tree{"source": Tree{"use": ""}, "task": Tree{"use": ""}})
}

// check puts standIns in place of fields that the document lacks.
func (c *Checker) check(d *Document, standIns Tree) (*Spec, error) {
	if err := d.checkSteps(); err != nil {
		return nil, err
	}
	var given any = d.tree
	for name, standIn := range standIns {
		if d.tree[name] == nil {
			given, _ = replaced(given, Path{name}, standIn)
		}
	}
	// The core's schema looks only at a plugin's name, so most of a study's runs are alike to it.
	for path := range pluginPlaces(d.tree) {
		if name, ok := path.Join("use").In(d.tree).(string); ok {
			given, _ = replaced(given, path, Tree{"use": name})
		}
	}
	resolved, _, err := c.conform(d, given.(Tree), schemas.Experiment, "#Experiment", nil)
	faults := []error{err}
	var tree any = resolved
	var files []PathField
	for path, kind := range pluginPlaces(d.tree) {
		config, paths, err := c.checkPlugin(d, kind, path)
		if faults = append(faults, err); config != nil && resolved != nil {
			tree, _ = replaced(tree, path, config) // The path was found in the tree.
			files = append(files, paths...)
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return newSpec(d, tree, files)
}

// pluginPlaces gives the path and kind of each entry of a spec that may name a plugin.
func pluginPlaces(tree Tree) iter.Seq2[Path, sdk.Kind] {
	return func(yield func(Path, sdk.Kind) bool) {
		more := yield(Path{"source"}, sdk.KindSource)
		for _, path := range stepPlaces(tree, Path{"features"}) {
			more = more && yield(path, sdk.KindFeature)
		}
		_ = more && yield(Path{"task"}, sdk.KindTask) && yield(Path{"model"}, sdk.KindModel)
	}
}

// checkPlugin resolves the entry at path, and lists its file paths. An entry with no name gives nil:
// the core's schema reports that.
func (c *Checker) checkPlugin(d *Document, kind sdk.Kind, path Path) (Tree, []PathField, error) {
	name, ok := path.Join("use").In(d.tree).(string)
	if !ok {
		return nil, nil, nil
	}
	entry, err := c.entryAt(d, kind, path.Join("use"), name)
	if err != nil {
		return nil, nil, err
	}
	config, files, err := c.conform(d, without(path.In(d.tree).(Tree), "use"), entry.Schema, "#Config", path)
	if _, blamesSpec := errors.AsType[*Error](err); err != nil && !blamesSpec {
		err = fmt.Errorf("%s: %w", entry, err)
	}
	if err != nil {
		return nil, nil, err
	}
	config, files = maps.Clone(config), slices.Clone(files)
	config["use"] = entry.Name
	for i, field := range files {
		if files[i].File, err = c.resolve(d, field, field.Path[len(path):].In(config).(string)); err != nil {
			return nil, nil, err
		}
	}
	if namesProgram(name) {
		files = append(files, PathField{Path: path.Join("use"), File: entry.Program, Code: true, standIn: entry.Name})
	}
	return config, files, nil
}

func namesProgram(use string) bool { return strings.Contains(use, "/") }

// entryAt finds the plugin that the `use` at path names.
func (c *Checker) entryAt(d *Document, kind sdk.Kind, path Path, name string) (entry host.Entry, err error) {
	if namesProgram(name) {
		if name, err = c.resolve(d, PathField{Path: path, Code: true}, name); err != nil {
			return entry, err
		}
	}
	if entry, err = c.catalog.Find(kind, name); err != nil {
		return entry, d.errorf(path, "%v", err)
	}
	return entry, nil
}

// conform is [Document.conform] with a definition in a schema's text. It remembers what passed.
func (c *Checker) conform(d *Document, given Tree, text, definition string, path Path) (Tree, []PathField, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := [3]string{text, path.String(), Show(given)}
	if known, ok := c.conformed[key]; ok {
		return known.tree, known.files, nil
	}
	schema, err := c.schema(text, definition)
	if err != nil {
		return nil, nil, err
	}
	tree, files, err := d.conform(given, schema, path)
	if err == nil {
		c.conformed[key] = conformed{tree, files}
	}
	return tree, files, err
}

// schema compiles a definition. The caller holds the mutex.
func (c *Checker) schema(text, definition string) (cue.Value, error) {
	if _, ok := c.compiled[text]; !ok {
		c.compiled[text] = c.cue.CompileString(text)
	}
	schema := c.compiled[text].LookupPath(cue.ParsePath(definition))
	if !schema.Exists() {
		return schema, fmt.Errorf("its schema is faulty: %w", cmp.Or(c.compiled[text].Err(), schema.Err()))
	}
	return schema, nil
}

func newSpec(d *Document, tree any, paths []PathField) (*Spec, error) {
	s := &Spec{Resolved: tree.(Tree), Paths: paths, Document: d}
	s.Resolved = s.withPaths(func(f PathField) string { return f.File })
	s.named = s.withPaths(func(f PathField) string { return filepath.Base(f.File) })
	s.Portable = s.WithPaths(func(PathField) string { return "" })
	if err := json.Unmarshal([]byte(Show(s.Resolved)), s); err != nil {
		return nil, err
	}
	for path, plugin := range s.Plugins() {
		if namesProgram(plugin.Name) {
			plugin.Program, plugin.Name = plugin.Name, path.Join("use").In(s.Portable).(string)
		}
	}
	if s.Split.Validation == 0 && (s.Train.EarlyStopping || s.Search != nil) {
		return nil, d.errorf(Path{"split", "validation"}, "early stopping and searches steer by the validation set; give it a share above 0")
	}
	return s, nil
}
