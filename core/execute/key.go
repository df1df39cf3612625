package execute

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/train"
)

// runKey covers all that decides a run's numbers, and nothing else.
func (x *session) runKey(ctx context.Context, s *spec.Spec, d *data, pipeline *train.Pipeline) (string, error) {
	runnerHash, err := x.runnerHash(ctx)
	if err != nil {
		return "", err
	}
	plugins, err := x.identifyPlugins(ctx, s, d, pipeline)
	for i := range plugins {
		plugins[i] = plugins[i].Portable()
	}
	settings := maps.Clone(s.Portable)
	delete(settings, "name")
	delete(settings, "published")
	return store.Digest(settings, d.corpus.digest, runnerHash, plugins, pipeline.Network.KernelPath), err
}

func (p *Plan) runnerHash(ctx context.Context) (string, error) {
	runner, err := os.Executable()
	if err != nil {
		return "", err
	}
	return p.cache.HashProgram(ctx, runner)
}

// openEntry opens the cache entry for something that this program computes from a corpus.
func (p *Plan) openEntry(ctx context.Context, c *corpus, what ...any) (*store.Checkpoint, error) {
	runner, err := p.runnerHash(ctx)
	if err != nil {
		return nil, err
	}
	entry, err := p.cache.OpenCheckpoint(ctx, store.Digest(runner, c.digest, what), func() {})
	if err == nil {
		entry.Inputs = []store.Stamps{c.stamps}
	}
	return entry, err
}

// identifyPlugins describes a run's plugins, in the order of [spec.Spec.Plugins].
func (p *Plan) identifyPlugins(ctx context.Context, s *spec.Spec, d *data, pipeline *train.Pipeline) ([]results.Plugin, error) {
	used := []host.Used{d.corpus.source}
	for _, step := range pipeline.Steps() {
		used = append(used, step.Used())
	}
	used = append(used, d.corpus.task, pipeline.Network.Used())
	var plugins []results.Plugin
	for path := range s.Plugins() {
		// A source's plain files are hashed as recordings.
		plugin, err := p.identifyPlugin(ctx, used[len(plugins)], s, path, len(plugins) > 0 || d.corpus.served())
		if err != nil {
			return nil, err
		}
		plugins = append(plugins, plugin)
	}
	return plugins, nil
}

// identifyPlugin hashes the program of the plugin at path in s, what it has loaded, and, if withPaths is
// set, the files that its configuration names.
func (p *Plan) identifyPlugin(ctx context.Context, used host.Used, s *spec.Spec, path spec.Path, withPaths bool) (results.Plugin, error) {
	plugin := results.Plugin{Kind: used.Kind, Name: used.Name, Threads: used.Threads, Versions: used.Versions, Device: used.Device}
	var files []string
	for _, field := range s.Paths {
		if withPaths && field.Path.Under(path) {
			files = append(files, filesAt(field.File)...)
		}
	}
	for _, file := range slices.Sorted(slices.Values(used.Files)) {
		if !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	for _, file := range files {
		hash, err := p.cache.HashFile(ctx, file)
		if err != nil {
			return plugin, fmt.Errorf("%s: %w", used.Entry, err)
		}
		if first, _ := p.loaded.LoadOrStore(file, hash); first != hash {
			return plugin, fmt.Errorf("%s changed while %s was using it; run again", file, used.Entry)
		}
		plugin.Files = append(plugin.Files, results.File{Path: file, SHA256: hash})
	}
	var err error
	plugin.ProgramSHA256, err = p.cache.HashProgram(ctx, used.Program)
	return plugin, err
}

// filesAt lists the file at path, or those in the folder at path. A pattern, or a path to nothing, has none.
func filesAt(path string) []string {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return []string{path}
	}
	var files []string
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, _ error) error { // The walk gives no error.
		if info, err := os.Stat(filepath.Join(path, name)); err == nil && info.Mode().IsRegular() {
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	return files
}
