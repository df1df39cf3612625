package recfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/internal/sigmf"
)

// sampleEndings mark the files of a folder that hold samples, besides those named for their format.
var sampleEndings = []string{sigmf.DataSuffix, powderData, ".dat", ".raw", ".iq", ".cfile", ".fc32", ".sc16", ".cs16", ".cs8"}

// These mark files that are never raw samples, whatever format the user states.
var (
	foreignEndings = []string{".h5", ".hdf5", ".pkl", ".zip", ".gz", ".xz", ".tar"}
	textEndings    = []string{".json", ".csv", ".tsv", ".txt", ".md", ".cue", ".yaml"}
)

// find lists, sorted, the files to open for an absolute path: a file, a folder with all below it, or a
// glob. Folders and globs leave hidden files out. passedOver lists what else might hold samples.
func find(path string) (files, passedOver []string, err error) {
	matches, err := match(path)
	if err != nil {
		return nil, nil, err
	}
	for _, match := range matches {
		if info, err := os.Stat(match); err == nil && info.IsDir() {
			below, others, err := walk(match)
			if err != nil {
				return nil, nil, err
			}
			files, passedOver = append(files, below...), append(passedOver, others...)
		} else if file := dataFile(match); hasEnding(file, foreignEndings) {
			passedOver = append(passedOver, file)
		} else if !hasEnding(file, textEndings) {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return nil, nil, fmt.Errorf("%s holds no recording that can be read; unpack any archive, and use SigMF, POWDER pairs, .npy, .npz, .mat, .wav or raw samples (in a folder, ending %s); HDF5 needs the hdf5 source",
			path, strings.Join(sampleEndings[1:], " "))
	}
	slices.Sort(files)
	return slices.Compact(files), passedOver, nil
}

func hasEnding(path string, endings []string) bool { return slices.Contains(endings, ending(path)) }

// match expands the part of path that does not exist as written, so a folder may have "[" in its name.
func match(path string) ([]string, error) {
	root := path
	for !exists(root) && root != filepath.Dir(root) {
		root = filepath.Dir(root)
	}
	if root == path {
		return []string{path}, nil
	}
	pattern, _ := filepath.Rel(root, path) // root is a prefix of path.
	names, err := fs.Glob(os.DirFS(root), pattern)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var matches []string
	for _, name := range names {
		if !hidden(name) {
			matches = append(matches, filepath.Join(root, name))
		}
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("%s does not exist or matches nothing; check the path (it is right as far as %s)", path, root)
	}
	return matches, nil
}

func walk(folder string) (files, passedOver []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch path := filepath.Join(folder, name); {
		case err != nil:
			return fmt.Errorf("%s: %w", folder, err)
		case name != "." && hidden(name) && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() || hidden(name) || hasEnding(name, textEndings):
		case hasEnding(name, sampleEndings) || formatInName(name) != "" || openers[ending(name)] != nil:
			files = append(files, dataFile(path))
		default:
			passedOver = append(passedOver, path)
		}
		return nil
	})
	return files, passedOver, err
}

// dataFile returns the data file of a sidecar, and any other path as it is.
func dataFile(path string) string {
	switch {
	case strings.HasSuffix(path, sigmf.MetaSuffix) && exists(stem(path)+sigmf.DataSuffix):
		return stem(path) + sigmf.DataSuffix
	case filepath.Ext(path) == powderMeta && exists(stem(path)+powderData):
		return stem(path) + powderData
	}
	return path
}

// entryOf gives the file that describes a recording: for SigMF, its metadata.
func entryOf(path string) string {
	if strings.HasSuffix(path, sigmf.DataSuffix) {
		return stem(path) + sigmf.MetaSuffix
	}
	return path
}

func hidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
