package spec

import (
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

	mutex      sync.Mutex
	cue        *cue.Context
	experiment cue.Value
	configs    map[string]cue.Value // by the schema's text
}

// NewChecker returns a checker for specs that use the catalog's plugins.
func NewChecker(catalog host.Catalog) *Checker {
	context := cuecontext.New()
	experiment := context.CompileString(schemas.Experiment).LookupPath(cue.ParsePath("#Experiment"))
	return &Checker{catalog: catalog, cue: context, experiment: experiment, configs: map[string]cue.Value{}}
}

// Check checks a document, fills in its defaults and makes its paths absolute.
func (c *Checker) Check(d *Document) (*Spec, error) {
	return c.check(d, nil)
}

// CheckSource is Check for work that runs the source alone, and so needs no task or model.
func (c *Checker) CheckSource(d *Document) (*Spec, error) {
	return c.check(d, Tree{"task": Tree{"use": ""}, "model": Tree{"use": ""}})
}

// check puts standIns in place of fields that the document lacks.
func (c *Checker) check(d *Document, standIns Tree) (*Spec, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	given := maps.Clone(d.tree)
	for name, standIn := range standIns {
		if given[name] == nil {
			given[name] = standIn
		}
	}
	resolved, _, err := d.conform(given, c.experiment, nil)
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
	schema, ok := c.configs[entry.Schema]
	if !ok {
		schema = c.cue.CompileString(entry.Schema).LookupPath(cue.ParsePath("#Config"))
		c.configs[entry.Schema] = schema
	}
	if !schema.Exists() {
		return nil, nil, fmt.Errorf("%s has a faulty schema: %w", entry, schema.Err())
	}
	config := maps.Clone(path.In(d.tree).(Tree))
	delete(config, "use")
	config, files, err := d.conform(config, schema, path)
	if err == nil {
		config["use"] = name
	}
	return config, files, err
}

func newSpec(d *Document, resolved any, files []Path) (*Spec, error) {
	portable := resolved
	for _, path := range files {
		file, err := absolute(path.In(resolved).(string), d.originOf(path).folder)
		if err != nil {
			return nil, d.errorf(path, "%v", err)
		}
		// Both paths were found in the tree.
		resolved, _ = replaced(resolved, path, file)
		portable, _ = replaced(portable, path, "")
	}
	s := &Spec{Resolved: resolved.(Tree), Portable: portable.(Tree), Document: d}
	return s, json.Unmarshal([]byte(Show(resolved)), s)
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
