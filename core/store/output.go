package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gofrs/flock"
)

// The entries of an output folder. Besides them it has derived files, such as figures. Anything else in
// it is the user's, and is left alone.
const (
	ResultsFile    = "results.json"
	ProvenanceFile = "provenance.json"
	DetailsFile    = "details.json"
	TablesFile     = "tables.txt"
	ReportFile     = "report.html"
	// ledgerFile holds the hash of each derived file as it was written, which tells those from the user's own.
	ledgerFile     = ".written.json"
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
	// Derived marks content that can be made again from the other files. It may show times, so it is
	// replaced in place unless the user has edited it.
	Derived bool
}

// DerivedFiles marks contents, by their names, as derived.
func DerivedFiles(contents map[string][]byte) map[string]File {
	files := map[string]File{}
	for name, content := range contents {
		files[name] = File{Content: content, Derived: true}
	}
	return files
}

// JSONFile is the file that holds a value as [JSON].
func JSONFile(value any) File { return File{Content: JSON(value)} }

// Write stores a study's files, by their relative names. If that would replace anything different,
// the folder's results move to previous/<hash> first, and Write returns that path. A derived file that
// cannot be written does not stop the others.
func (o Output) Write(files map[string]File) (moved string, err error) {
	lock := flock.New(o.Dir, flock.SetFlag(os.O_RDONLY))
	if lock.Lock() == nil { // Some network file systems cannot lock a folder.
		defer lock.Close()
	}
	written := o.readLedger()
	if !o.agrees(files, written) {
		if moved, err = o.moveAside(files, written); err != nil {
			return "", err
		}
	}
	for name := range written {
		if _, again := files[name]; !again && o.unedited(name, written) {
			err = errors.Join(err, os.Remove(filepath.Join(o.Dir, name)))
		}
	}
	files = maps.Clone(files)
	files[ledgerFile] = JSONFile(newLedger(files))
	// The results come last: a folder that has them is complete.
	names := slices.Sorted(maps.Keys(files))
	if i := slices.Index(names, ResultsFile); i >= 0 {
		names = append(slices.Delete(names, i, i+1), ResultsFile)
	}
	var unwritten error
	for _, name := range names {
		if err := files[name].write(filepath.Join(o.Dir, name)); err != nil && !files[name].Derived {
			return moved, err
		} else if err != nil {
			unwritten = cmp.Or(unwritten, err)
		}
	}
	return moved, errors.Join(err, unwritten)
}

func (f File) write(path string) error {
	content, err := f.read()
	if err == nil {
		err = WriteFile(path, content)
	}
	if err == nil && f.Executable {
		err = os.Chmod(path, 0o755)
	}
	return err
}

func (f File) read() ([]byte, error) {
	if f.CopyOf != "" {
		return os.ReadFile(f.CopyOf)
	}
	return f.Content, nil
}

// agrees reports whether writing files would lose nothing but the times of the same results.
func (o Output) agrees(files map[string]File, written ledger) bool {
	for name, file := range files {
		path := filepath.Join(o.Dir, name)
		if !exists(path) || name == ProvenanceFile && exists(filepath.Join(o.Dir, ResultsFile)) || file.Derived && o.unedited(name, written) {
			continue
		}
		old, err := os.ReadFile(path)
		if content, _ := file.read(); err != nil || !bytes.Equal(old, content) {
			return false
		}
	}
	return true
}

// moveAside moves what was written before, and whatever else lies where a derived file is to go.
func (o Output) moveAside(files map[string]File, written ledger) (string, error) {
	old, _ := os.ReadFile(filepath.Join(o.Dir, ResultsFile)) // Without results the hash is that of nothing.
	target := filepath.Join(o.Dir, previousFolder, Digest(old)[:12])
	for first, n := target, 2; exists(target); n++ {
		target = fmt.Sprint(first, "-", n)
	}
	names := []string{ledgerFile}
	if _, study := files[ResultsFile]; study {
		names = append(names, ResultsFile, ProvenanceFile, DetailsFile, TablesFile, modelsFolder, searchesFolder)
	}
	for _, name := range slices.Concat(names, slices.Collect(maps.Keys(written)), slices.Collect(maps.Keys(files))) {
		from, to := filepath.Join(o.Dir, name), filepath.Join(target, name)
		if !exists(from) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
			return "", err
		}
		if err := os.Rename(from, to); err != nil {
			return "", err
		}
	}
	return target, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
