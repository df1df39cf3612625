package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gofrs/flock"
)

// The entries of an output folder. Anything else in it is the user's, and is left alone.
const (
	ResultsFile    = "results.json"
	ProvenanceFile = "provenance.json"
	TablesFile     = "tables.txt"
	modelsFolder   = "models"
	searchesFolder = "searches"
	previousFolder = "previous"
)

// The files in a run's folder, and in a search's.
const (
	ModelFile   = "model.json"
	WeightsFile = "weights"
	TrialsFile  = "trials.txt"
	WinnerFile  = "winner.cue"
)

// ModelFolder is where, in an output folder, the run with that index keeps its model.
func ModelFolder(run int) string { return filepath.Join(modelsFolder, strconv.Itoa(run)) }

// SearchFolder is where the search with that index keeps its files.
func SearchFolder(search int) string { return filepath.Join(searchesFolder, strconv.Itoa(search)) }

// Output is the folder that a study's results go to.
type Output struct{ Dir string }

// OpenOutput makes the folder, so that a bad path is found before training and not after.
func OpenOutput(dir string) (Output, error) {
	err := os.MkdirAll(dir, 0o755)
	if err == nil {
		var probe string
		if probe, err = os.MkdirTemp(dir, ".probe"); err == nil {
			err = os.Remove(probe)
		}
	}
	if err != nil {
		return Output{}, fmt.Errorf("cannot write results to %s (%w); choose another folder with --out", dir, err)
	}
	return Output{Dir: dir}, nil
}

// File is the content of a file to store, or else the path of a file to copy.
type File struct {
	Content    []byte
	CopyOf     string
	Executable bool
}

// JSONFile is the file that holds a value as [JSON].
func JSONFile(value any) File { return File{Content: JSON(value)} }

// Write stores a study's files, by their relative names. If that would replace anything different,
// the folder's results move to previous/<hash> first, and Write returns that path.
func (o Output) Write(files map[string]File) (moved string, err error) {
	lock := flock.New(o.Dir, flock.SetFlag(os.O_RDONLY))
	if lock.Lock() == nil { // Some network file systems cannot lock a folder.
		defer lock.Close()
	}
	if !o.agrees(files) {
		if moved, err = o.moveAside(); err != nil {
			return "", err
		}
	}
	// The results come last: a folder that has them is complete.
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return name == ResultsFile })
	for _, name := range append(names, ResultsFile) {
		content, err := files[name].read()
		if err == nil {
			err = WriteFile(filepath.Join(o.Dir, name), content)
		}
		if err == nil && files[name].Executable {
			err = os.Chmod(filepath.Join(o.Dir, name), 0o755)
		}
		if err != nil {
			return moved, err
		}
	}
	return moved, nil
}

func (f File) read() ([]byte, error) {
	if f.CopyOf != "" {
		return os.ReadFile(f.CopyOf)
	}
	return f.Content, nil
}

// agrees reports whether writing files would lose nothing but the times in the same results' provenance.
func (o Output) agrees(files map[string]File) bool {
	for name, file := range files {
		old, err := os.ReadFile(filepath.Join(o.Dir, name))
		if errors.Is(err, fs.ErrNotExist) || name == ProvenanceFile && exists(filepath.Join(o.Dir, ResultsFile)) {
			continue
		}
		if content, _ := file.read(); err != nil || !bytes.Equal(old, content) {
			return false
		}
	}
	return true
}

func (o Output) moveAside() (string, error) {
	old, _ := os.ReadFile(filepath.Join(o.Dir, ResultsFile)) // Without results the hash is that of nothing.
	target := filepath.Join(o.Dir, previousFolder, Digest(old)[:12])
	for first, n := target, 2; exists(target); n++ {
		target = fmt.Sprint(first, "-", n)
	}
	if err := os.MkdirAll(target, 0o755); err != nil {
		return "", err
	}
	for _, name := range []string{ResultsFile, ProvenanceFile, TablesFile, modelsFolder, searchesFolder} {
		if err := os.Rename(filepath.Join(o.Dir, name), filepath.Join(target, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return target, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
