package execute

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/sdk"
)

// carriedFolder is where, beside a model's weights, the user's files that it needs are kept.
const carriedFolder = "files"

// model describes a network trained on d, apart from its weights, and lists the files to keep beside it.
func (d *data) model(s *spec.Spec, plugins []results.Plugin) (results.Model, map[string]store.File) {
	tree, files := carry(s, plugins)
	return results.Model{
		Format: results.Format, Simulated: d.Simulated(), Classes: d.Head.Classes, Labels: d.ClassLabels(), Views: d.Views, Window: d.Shape, SampleRatesHz: d.TrainingRates(), Spec: tree,
	}, files
}

// carry lets a stored model outlive edits to the user's files. It returns copies of those that its
// features and network use, laid out as they were, and the spec with its paths leading to them.
func carry(s *spec.Spec, plugins []results.Plugin) (spec.Tree, map[string]store.File) {
	needed := func(f spec.PathField) bool { return f.Path[0] == "features" || f.Path[0] == "model" }
	var named, files []string
	i := 0
	for path := range s.Plugins() {
		for _, field := range s.Paths {
			if needed(field) && field.Path.Under(path) {
				named = append(named, field.File)
			}
		}
		// An installed plugin with no path in the spec finds its own files again.
		if kind := plugins[i].Kind; (kind == sdk.KindFeature || kind == sdk.KindModel) && slices.ContainsFunc(s.Paths, func(f spec.PathField) bool { return f.Path.Under(path) }) {
			for _, file := range plugins[i].Files {
				files = append(files, file.Path)
			}
		}
		i++
	}
	root := codeFolder(slices.Concat(named, files))
	inFolder := func(file string) string { return filepath.Join(carriedFolder, strings.TrimPrefix(file, root)) }
	copies := map[string]store.File{}
	for _, file := range files {
		info, err := os.Stat(file)
		copies[inFolder(file)] = store.File{CopyOf: file, Executable: err == nil && info.Mode()&0o100 != 0}
	}
	return s.WithPaths(func(f spec.PathField) string {
		if !needed(f) {
			return ""
		}
		return inFolder(f.File)
	}), copies
}

// codeFolder is commonFolder, but keeps the name of a Python package, by which it is imported.
func codeFolder(paths []string) string {
	root := commonFolder(paths)
	if slices.Contains(paths, filepath.Join(root, "__init__.py")) {
		return filepath.Dir(root)
	}
	return root
}

// commonFolder is the deepest folder that holds all of some absolute paths.
func commonFolder(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	root := filepath.Dir(paths[0])
	for root != filepath.Dir(root) && slices.ContainsFunc(paths, func(path string) bool { return !strings.HasPrefix(path, root+"/") }) {
		root = filepath.Dir(root)
	}
	return root
}
