package execute

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/results"
)

// study records the plan's whole spec, and sorts its paths.
func (p *Plan) study() results.Study {
	tree, fields := p.Checker.Anchored(p.document)
	s := results.Study{Spec: tree}
	for _, field := range fields {
		list := &s.Files
		if field.Code {
			list = &s.Code
		} else if field.Path[0] == "source" {
			list = &s.Data
		}
		if !slices.Contains(*list, field.File) {
			*list = append(*list, field.File)
		}
	}
	for _, c := range p.corpora {
		if strings.HasPrefix(c.Recordings[0].Path, p.Host.Recordings+"/") {
			s.Recordings = p.Host.Recordings
		}
	}
	return s
}

// readLocated is ReadStudy, with every path of the provenance made absolute.
func readLocated(dir string) (report.Stored, error) {
	stored, err := ReadStudy(dir)
	if err != nil {
		return stored, err
	}
	dir, err = filepath.Abs(dir)
	// A radio's recordings move with the folder that holds them.
	made := stored.Provenance.Study.Recordings
	stored.Provenance = stored.Provenance.Moved(func(path string) string {
		if strings.HasPrefix(path, "./") {
			return filepath.Join(dir, path)
		}
		return rebased(path, made, filepath.Join(dir, recordingsFolder))
	})
	return stored, err
}

// rebased gives a path as it would be if the folder from were at to. One outside it stays as it is.
func rebased(path, from, to string) string {
	if inside, err := filepath.Rel(from, path); from != "" && err == nil && filepath.IsLocal(inside) {
		return filepath.Join(to, inside)
	}
	return path
}

// dataFolder is the deepest folder that holds all of a study's data, or empty if it has no files.
func dataFolder(p results.Provenance) string {
	files := slices.Collect(maps.Keys(p.DataFiles()))
	if len(files) == 0 {
		return ""
	}
	paths := slices.Clone(files)
	for _, named := range append(slices.Clip(p.Study.Data), p.Study.Recordings) {
		if named != "" && slices.ContainsFunc(files, func(file string) bool { return strings.HasPrefix(file, named+"/") }) {
			paths = append(paths, filepath.Join(named, "file"))
		} else if named != "" {
			paths = append(paths, named)
		}
	}
	return commonFolder(paths)
}
