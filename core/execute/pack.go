package execute

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/google/renameio/v2"

	"rf-exp.example/rf-exp.git/core/archive"
	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/words"
)

// A package is an output folder with no times, in which all paths lead into these two folders.
const (
	packedData  = "data"
	packedFiles = "files"
)

//go:embed packed.md
var packedReadme string

// Pack writes the results in dir as a package that others can verify, with the recordings if asked.
func Pack(ctx context.Context, dir, file string, withRecordings bool) error {
	stored, err := readLocated(dir)
	if err != nil {
		return err
	}
	located := stored.Provenance
	move, err := packedPaths(located)
	if err != nil {
		return err
	}
	files := map[string]store.File{}
	for _, name := range studyFiles(dir, stored) {
		files[name] = store.File{CopyOf: filepath.Join(dir, name), Executable: true}
	}
	if err := errors.Join(checkWeights(ctx, dir, stored), moveWinners(files, located.Study, move)); err != nil {
		return err
	}
	copied := located.OwnFiles()
	if withRecordings {
		maps.Copy(copied, located.DataFiles())
	}
	if err := checkHashes(ctx, copied); err != nil {
		return fmt.Errorf("%w; restore it, or run the study again", err)
	}
	for path := range copied {
		files[filepath.Clean(move(path))] = store.File{CopyOf: path, Executable: !located.Study.IsData(path)}
	}
	stored.Provenance = timeless(located.Moved(move))
	if err := addDerived(files, stored, withRecordings); err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(file, renameio.WithTempDir(filepath.Dir(file)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer pending.Cleanup() //nolint:errcheck // It only tidies up after an error that is already on its way.
	if err := archive.Write(ctx, pending, studyName(stored), files); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}

func studyName(stored report.Stored) string {
	name, _ := stored.Provenance.Study.Spec["name"].(string)
	return cmp.Or(name, "results")
}

// studyFiles lists the files of an output folder that hold its results and no times, by their relative names.
func studyFiles(dir string, stored report.Stored) []string {
	names := []string{store.ResultsFile, store.DetailsFile, store.TablesFile}
	add := func(folder string) {
		for _, file := range filesAt(filepath.Join(dir, folder)) {
			name, _ := filepath.Rel(dir, file) // The file lies in dir.
			if !strings.Contains(name, "/.") && !strings.Contains(name, "/__pycache__/") {
				names = append(names, name)
			}
		}
	}
	for i := range stored.Results.Runs {
		add(store.ModelFolder(i))
	}
	for i := range stored.Results.Searches {
		add(store.SearchFolder(i))
	}
	return names
}

// packedPaths returns what each path of a provenance becomes in a package.
func packedPaths(p results.Provenance) (func(string) string, error) {
	own, data := p.OwnFiles(), p.DataFiles()
	named := slices.Concat(p.Study.Code, p.Study.Files)
	dataRoot, ownRoot := dataFolder(p), codeFolder(slices.AppendSeq(slices.Clone(named), maps.Keys(own)))
	home, _ := os.UserHomeDir()
	for root, paths := range map[string]map[string]string{dataRoot: data, ownRoot: own} {
		for path := range paths {
			if strings.HasPrefix(home, strings.TrimSuffix(root, "/")+"/") && strings.HasPrefix(path, home+"/") {
				return nil, fmt.Errorf("the study's files lie so far apart that a package would show the name of %s; link them into one folder, and run it from there", home)
			}
		}
	}
	return func(path string) string {
		switch {
		case own[path] != "" || slices.Contains(named, path):
			return "./" + rebased(path, ownRoot, packedFiles)
		case dataRoot != "" && rebased(path, dataRoot, packedData) != path:
			return "./" + rebased(path, dataRoot, packedData)
		}
		return filepath.Base(path) // a file of an installed plugin
	}, nil
}

// moveWinners leads the paths of each winner's spec from its folder into the package.
func moveWinners(files map[string]store.File, s results.Study, move func(string) string) error {
	for name, file := range files {
		if filepath.Base(name) != store.WinnerFile {
			continue
		}
		text, err := os.ReadFile(file.CopyOf)
		if err != nil {
			return err
		}
		for _, path := range slices.Concat(s.Data, s.Code, s.Files) {
			text = bytes.ReplaceAll(text, []byte(spec.Quote(path)), []byte(spec.Quote(filepath.Join("../..", move(path)))))
		}
		files[name] = store.File{Content: text}
	}
	return nil
}

// timeless takes out what differs between two runs of one study.
func timeless(p results.Provenance) results.Provenance {
	p.Started, p.Finished, p.SpecFile, p.Searches = time.Time{}, time.Time{}, "", nil
	for i := range p.Runs {
		run := &p.Runs[i]
		run.CachedEpochs, run.TrainSeconds, run.EpochSeconds = 0, 0, nil
		for k := range run.Plugins {
			run.Plugins[k].Threads = 0
		}
	}
	return p
}

// addDerived adds the provenance, the spec, the report and the README.
func addDerived(files map[string]store.File, stored report.Stored, withRecordings bool) error {
	derived, err := stored.Files()
	if err != nil {
		return err
	}
	maps.Copy(files, store.DerivedFiles(derived))
	p := stored.Provenance
	files[store.ProvenanceFile], files["spec.json"] = store.JSONFile(p), store.JSONFile(p.Study.Spec)
	var readme bytes.Buffer
	err = template.Must(template.New("").Parse(packedReadme)).Execute(&readme, map[string]any{
		"Name": studyName(stored), "Runs": words.Count(len(p.Runs), "run"), "Build": p.Build, "Arithmetic": arithmetic(p.Runs),
		"NeedsData": len(p.DataFiles()) > 0 && !withRecordings, "HasCode": len(p.Study.Code) > 0,
		"Simulated": slices.ContainsFunc(stored.Results.Runs, func(run results.Run) bool { return run.Simulated }),
	})
	files["README.md"] = store.File{Content: readme.Bytes()}
	return err
}
