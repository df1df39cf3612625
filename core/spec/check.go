package spec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"rf-exp.example/rf-exp.git/core/host"
	schemas "rf-exp.example/rf-exp.git/cue"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// Checker holds the compiled schemas. It is safe for concurrent use.
type Checker struct {
	catalog host.Catalog

	mutex    sync.Mutex
	cue      *cue.Context
	compiled map[string]cue.Value // by the schema's text
	// conformed is by the schema's text, the path and the given JSON.
	conformed map[[3]string]conformed
}

type conformed struct {
	tree  Tree
	files []Path
}

// NewChecker returns a checker for specs that use the catalog's plugins.
func NewChecker(catalog host.Catalog) *Checker {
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
	// Going through CUE gives the numbers the types that a tree has.
	tree, err := toTree(cuecontext.New().CompileString(Show(without(stored, "source", "task"))), nil, func(Path, cue.Value) {})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return c.check(&Document{File: file, tree: tree.(Tree)}, Tree{"source": Tree{"use": ""}, "task": Tree{"use": ""}})
}

// check puts standIns in place of fields that the document lacks.
func (c *Checker) check(d *Document, standIns Tree) (*Spec, error) {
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
	var files []Path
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
		if steps, ok := tree["features"].([]any); ok {
			for i := range children(steps) {
				more = more && yield(Path{"features", i}, sdk.KindFeature)
			}
		}
		_ = more && yield(Path{"task"}, sdk.KindTask) && yield(Path{"model"}, sdk.KindModel)
	}
}

// checkPlugin resolves the entry at path, and lists its file paths. An entry with no name gives nil:
// the core's schema reports that.
func (c *Checker) checkPlugin(d *Document, kind sdk.Kind, path Path) (Tree, []Path, error) {
	name, ok := path.Join("use").In(d.tree).(string)
	if !ok {
		return nil, nil, nil
	}
	entry, ok := c.catalog.Find(kind, name)
	if !ok {
		return nil, nil, d.errorf(path.Join("use"), "there is no %s named %q; %s", kind, name, words.Suggest(name, c.catalog.Names(kind)))
	}
	config, files, err := c.conform(d, without(path.In(d.tree).(Tree), "use"), entry.Schema, "#Config", path)
	if _, blamesSpec := errors.AsType[*Error](err); err != nil && !blamesSpec {
		err = fmt.Errorf("%s: %w", entry, err)
	}
	if err != nil {
		return nil, nil, err
	}
	config = maps.Clone(config)
	config["use"] = name
	return config, files, nil
}

// conform is [Document.conform] with a definition in a schema's text. It remembers what passed.
func (c *Checker) conform(d *Document, given Tree, text, definition string, path Path) (Tree, []Path, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := [3]string{text, path.String(), Show(given)}
	if known, ok := c.conformed[key]; ok {
		return known.tree, known.files, nil
	}
	if _, ok := c.compiled[text]; !ok {
		c.compiled[text] = c.cue.CompileString(text)
	}
	schema := c.compiled[text].LookupPath(cue.ParsePath(definition))
	if !schema.Exists() {
		return nil, nil, fmt.Errorf("its schema is faulty: %w", cmp.Or(c.compiled[text].Err(), schema.Err()))
	}
	tree, files, err := d.conform(given, schema, path)
	if err == nil {
		c.conformed[key] = conformed{tree, files}
	}
	return tree, files, err
}

func newSpec(d *Document, resolved any, files []Path) (*Spec, error) {
	portable, named := resolved, resolved
	for _, path := range files {
		file, err := absolute(path.In(resolved).(string), d.originOf(path).folder)
		if err != nil {
			return nil, d.errorf(path, "%v", err)
		}
		// The path was found in the tree.
		resolved, _ = replaced(resolved, path, file)
		portable, _ = replaced(portable, path, "")
		named, _ = replaced(named, path, filepath.Base(file))
	}
	s := &Spec{Resolved: resolved.(Tree), Portable: without(portable.(Tree), studyFields...), named: named.(Tree), Document: d}
	if err := json.Unmarshal([]byte(Show(resolved)), s); err != nil {
		return nil, err
	}
	if s.Split.Validation == 0 && (s.Train.EarlyStopping || s.Search != nil) {
		return nil, d.errorf(Path{"split", "validation"}, "early stopping and searches steer by the validation set; give it a share above 0")
	}
	return s, nil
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
