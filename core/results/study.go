package results

import (
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/spec"
)

// Study is all that it takes to run a study again. Its paths are absolute or, where they start with "./",
// lead from the folder of the results.
type Study struct {
	// Spec is the whole spec, after its tags and --set.
	Spec spec.Tree `json:"spec"`
	// Data lists the paths that it gives its sources, Code those that are run, and Files the others.
	Data  []string `json:"data,omitempty"`
	Code  []string `json:"code,omitempty"`
	Files []string `json:"files,omitempty"`
	// Recordings is the folder of a radio's recordings, if there are any.
	Recordings string `json:"recordings,omitempty"`
}

// Moved returns the provenance with each of its paths as move gives it.
func (p Provenance) Moved(move func(path string) string) Provenance {
	named := slices.Concat(p.Study.Data, p.Study.Code, p.Study.Files)
	inTree := func(tree spec.Tree) spec.Tree {
		return spec.MapText(tree, func(_ spec.Path, text string) string {
			if slices.Contains(named, text) {
				return move(text)
			}
			return text
		})
	}
	unlessEmpty := func(path string) string {
		if path == "" {
			return ""
		}
		return move(path)
	}
	moveFile := func(f File) File { return File{Path: move(f.Path), SHA256: f.SHA256} }
	s := p.Study
	p.Spec = inTree(p.Spec)
	p.Study = Study{Spec: inTree(s.Spec), Data: each(s.Data, move), Code: each(s.Code, move), Files: each(s.Files, move), Recordings: unlessEmpty(s.Recordings)}
	data := map[string][]Recording{}
	for digest, recordings := range p.Data {
		data[digest] = each(recordings, func(r Recording) Recording {
			r.Path, r.Files = unlessEmpty(r.Path), each(r.Files, moveFile)
			return r
		})
	}
	p.Data, p.Runs = data, each(p.Runs, func(run RunProvenance) RunProvenance {
		run.Spec, run.Plugins = inTree(run.Spec), each(run.Plugins, func(plugin Plugin) Plugin {
			plugin.Files = each(plugin.Files, moveFile)
			return plugin
		})
		return run
	})
	return p
}

// IsData reports whether a path is, lies in, or matches one that the study gives its sources.
func (s Study) IsData(path string) bool {
	return !slices.Contains(s.Code, path) && !slices.Contains(s.Files, path) && slices.ContainsFunc(append(slices.Clip(s.Data), s.Recordings), func(named string) bool {
		for within := path; named != "" && within != filepath.Dir(within); within = filepath.Dir(within) {
			if matches, _ := filepath.Match(named, within); matches || within == named {
				return true
			}
		}
		return false
	})
}

// DataFiles gives the SHA-256 of each file of recordings, by its path.
func (p Provenance) DataFiles() map[string]string {
	files := p.loaded(func(_ Plugin, f File) bool { return p.Study.IsData(f.Path) })
	for _, recordings := range p.Data {
		for _, r := range recordings {
			if r.Path != "" {
				files[r.Path] = r.SHA256
			}
			for _, f := range r.Files {
				files[f.Path] = f.SHA256
			}
		}
	}
	return files
}

// OwnFiles is DataFiles for the user's other files: those that the spec names, and those that they load.
func (p Provenance) OwnFiles() map[string]string {
	named := slices.Concat(p.Study.Code, p.Study.Files)
	isNamed := func(f File) bool {
		return slices.ContainsFunc(named, func(path string) bool { return f.Path == path || strings.HasPrefix(f.Path, path+"/") })
	}
	return p.loaded(func(plugin Plugin, f File) bool {
		return !p.Study.IsData(f.Path) && slices.ContainsFunc(plugin.Files, isNamed)
	})
}

func (p Provenance) loaded(keep func(Plugin, File) bool) map[string]string {
	files := map[string]string{}
	for _, run := range p.Runs {
		for _, plugin := range run.Plugins {
			for _, f := range plugin.Files {
				if keep(plugin, f) {
					files[f.Path] = f.SHA256
				}
			}
		}
	}
	return files
}

// each returns the list of what change gives for each item.
func each[T any](items []T, change func(T) T) []T {
	changed := slices.Clone(items)
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
