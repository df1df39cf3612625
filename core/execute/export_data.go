package execute

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
)

// reopenData cuts and splits the recordings of one run in dir again, and refuses any but the run's own.
func (r *Runner) reopenData(ctx context.Context, dir string, run int, model *trained) (*data, error) {
	var study results.Results
	if err := readStored(filepath.Join(dir, store.ResultsFile), &study, &study.Format); err != nil {
		return nil, err
	}
	var provenance results.Provenance
	file := filepath.Join(dir, store.ProvenanceFile)
	if err := readStored(file, &provenance, &provenance.Format); err != nil {
		return nil, fmt.Errorf("%w; it tells where the recordings are, so run the study again", err)
	}
	scored := study.Runs[run]
	if len(provenance.Runs) != len(study.Runs) || !sameFields(provenance.Runs[run].Spec, scored.Spec, "seed", "windows", "split") {
		return nil, fmt.Errorf("%s is not of these results; run the study again", file)
	}
	made := provenance.Runs[run]

	p, d, err := r.readStoredData(ctx, dir, file, made.Spec)
	if err != nil {
		return nil, fmt.Errorf("%w\nIf the recordings have moved, run the study again with their new path; the cache keeps what was trained", err)
	}
	if d.corpus.digest != scored.DataSHA256 {
		return nil, fmt.Errorf("the recordings are not those that run %d of %s used: their data_sha256 is %.12s, and was %.12s; restore them (%s lists each with its hash), or run the study again",
			run, dir, d.corpus.digest, scored.DataSHA256, file)
	}
	if d.windowCounts() != scored.Windows || !slices.Equal(d.Head.Classes, model.Classes) || !slices.Equal(d.Shape, model.Window) {
		return nil, fmt.Errorf("the recordings no longer give the classes and windows of run %d of %s; restore the task that it used, or run the study again", run, dir)
	}
	return d, p.checkTask(ctx, d, made.Plugins)
}

// readStoredData opens and hashes the data of a run's spec, which file holds.
func (r *Runner) readStoredData(ctx context.Context, dir, file string, stored spec.Tree) (*Plan, *data, error) {
	cutting := spec.Tree{}
	for _, field := range []string{"seed", "source", "windows", "split", "task"} {
		cutting[field] = stored[field]
	}
	document, err := spec.FromTree(file, cutting)
	if err != nil {
		return nil, nil, err
	}
	s, err := r.Checker.CheckSource(document)
	if err != nil {
		return nil, nil, err
	}
	if r.Host.Recordings, err = filepath.Abs(filepath.Join(dir, recordingsFolder)); err != nil {
		return nil, nil, err
	}
	p := &Plan{Runner: r, corpora: map[string]*corpus{}}
	d, err := p.dataOf(ctx, s)
	if err == nil {
		err = p.ReadData(ctx)
	}
	return p, d, err
}

// checkTask covers what data_sha256 does not. It refuses a task whose files have changed, since its
// classes may have, and tells of a program that was built anew.
func (p *Plan) checkTask(ctx context.Context, d *data, used []results.Plugin) error {
	source, err := p.identifyPlugin(ctx, d.corpus.source, d.spec, spec.Path{"source"}, false)
	if err != nil {
		return err
	}
	task, err := p.identifyPlugin(ctx, d.corpus.task, d.spec, spec.Path{"task"}, true)
	if err != nil {
		return err
	}
	for _, before := range used {
		if before.Kind == task.Kind && !slices.Equal(before.Portable().Files, task.Portable().Files) {
			return fmt.Errorf("the files of the %s have changed since the run; restore them, or run the study again", d.corpus.task.Entry)
		}
		for _, now := range []results.Plugin{source, task} {
			if before.Kind == now.Kind && before.ProgramSHA256 != now.ProgramSHA256 {
				p.Progress.Once("The source or the task is of another build than the run's. If it works differently, so does this data set.")
			}
		}
	}
	return nil
}

func sameFields(a, b spec.Tree, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !reflect.DeepEqual(a[name], b[name]) })
}
