package execute

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/archive"
	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/words"
)

// Verification says what to check, and how far.
type Verification struct {
	// Target is an output folder or a package.
	Target string
	// Data, if set, is the folder that holds the recordings now.
	Data string
	// Quick scores the stored models, and trains none.
	Quick bool
	Jobs  int
	// Allowed tells whether the code at an absolute path may be run.
	Allowed func(path string) bool
}

// Verify checks stored results against their data and a fresh computation. It returns what it found to
// hold, or an error that names each figure or file that does not. It moves the process to an empty cache.
func (r *Runner) Verify(ctx context.Context, v Verification) (string, error) {
	scratch, err := os.MkdirTemp("", "rf-exp-verify-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	if err := os.Setenv(store.CacheVariable, filepath.Join(scratch, "cache")); err != nil {
		return "", err
	}
	dir, err := v.open(ctx, scratch)
	if err != nil {
		return "", err
	}
	stored, err := v.read(ctx, dir)
	if err != nil {
		return "", err
	}
	study := stored.Provenance.Study
	r.Checker.MayRun = v.Allowed
	document, err := spec.FromTree(filepath.Join(v.Target, store.ProvenanceFile), study.Spec)
	if err != nil {
		return "", err
	}
	p, err := r.Plan(ctx, document, Options{Out: filepath.Join(scratch, "again"), Jobs: v.Jobs, recordings: study.Recordings, checksOnly: true})
	if err != nil {
		return "", err
	}
	if err := p.ReadData(ctx); err != nil {
		return "", err
	}
	if err := p.checkRecordings(stored.Provenance); err != nil {
		return "", err
	}
	verdict, err := p.reproduce(ctx, dir, stored, v.Quick)
	if err != nil {
		return "", err
	}
	return verdict, checkDerived(dir)
}

func (p *Plan) reproduce(ctx context.Context, dir string, stored report.Stored, quick bool) (string, error) {
	ours, err := p.rescore(ctx, dir, stored)
	theirs := arithmetic(stored.Provenance.Runs)
	switch {
	case err != nil:
		return "", err
	case quick && ours == theirs:
		return fmt.Sprintf("Verified without training: the stored models give exactly the stored scores (%s).", ours), nil
	case quick:
		return fmt.Sprintf("Verified without training, within a tolerance: the results were made with %s and checked with %s, and the stored models give each accuracy to within %g.",
			theirs, ours, scoringTolerance), nil
	}
	return p.retrain(ctx, dir, stored, ours, theirs)
}

// open returns the folder of the results, which it unpacks if need be.
func (v *Verification) open(ctx context.Context, scratch string) (string, error) {
	dir := v.Target
	info, err := os.Stat(dir)
	if err != nil {
		return "", &spec.Error{Where: dir, Message: "there is no such folder or package; give what `rf-exp run` or `rf-exp pack` wrote"}
	}
	if !info.IsDir() {
		dir = filepath.Join(scratch, "package")
		if err := archive.Unpack(ctx, v.Target, dir); err != nil {
			return "", err
		}
		// Allowing a package allows the code in it.
		given, _ := filepath.Abs(v.Target)
		allowed := v.Allowed
		v.Allowed = func(path string) bool { return allowed(rebased(path, dir, given)) }
	}
	if !info.IsDir() || archive.IsUnpacked(dir) {
		err = archive.Check(ctx, dir)
	}
	return dir, err
}

// read gives the stored results, with paths that lead to files that have the stored hashes.
func (v *Verification) read(ctx context.Context, dir string) (report.Stored, error) {
	stored, err := readLocated(dir)
	if err != nil {
		return stored, err
	}
	p := stored.Provenance
	if i := slices.IndexFunc(p.Study.Code, func(path string) bool { return !v.Allowed(path) }); i >= 0 {
		given, _ := filepath.Abs(dir)
		allow := p.Study.Code[i]
		if rebased(allow, given, v.Target) != allow {
			allow = v.Target
		}
		return stored, &spec.Error{Where: v.Target, Message: fmt.Sprintf("checking it would run the code in %s; if you trust it, add --allow-plugin %s", rebased(p.Study.Code[i], given, v.Target), allow)}
	}
	data, err := filepath.Abs(v.Data)
	if root, files := dataFolder(p), p.DataFiles(); v.Data != "" && err == nil {
		stored.Provenance = p.Moved(func(path string) string {
			if files[path] != "" || p.Study.IsData(path) {
				return rebased(path, root, data)
			}
			return path
		})
	}
	root := dataFolder(stored.Provenance)
	for _, file := range slices.Sorted(maps.Keys(stored.Provenance.DataFiles())) {
		if _, missing := os.Stat(file); missing != nil {
			return stored, fmt.Errorf("the recording %s is missing; give the folder that holds it with --data", rebased(file, root, "."))
		}
	}
	return stored, errors.Join(err, checkHashes(ctx, stored.Provenance.DataFiles()), checkHashes(ctx, stored.Provenance.OwnFiles()), checkWeights(ctx, dir, stored))
}

// checkHashes holds files against their SHA-256.
func checkHashes(ctx context.Context, hashes map[string]string) error {
	for _, file := range slices.Sorted(maps.Keys(hashes)) {
		if hash, err := store.HashFile(ctx, file); err != nil {
			return err
		} else if hash != hashes[file] {
			return fmt.Errorf("%s is not the file that the study used", file)
		}
	}
	return nil
}

func checkWeights(ctx context.Context, dir string, stored report.Stored) error {
	hashes := map[string]string{}
	for i := range stored.Results.Runs {
		var model results.Model
		if err := readStored(filepath.Join(dir, store.ModelFolder(i), store.ModelFile), &model, &model.Format); err != nil {
			return err
		}
		hashes[filepath.Join(dir, store.ModelFolder(i), store.WeightsFile)] = model.WeightsSHA256
	}
	return checkHashes(ctx, hashes)
}

// checkRecordings holds the plan's data, which has been read, against the stored hashes and labels.
func (p *Plan) checkRecordings(stored results.Provenance) error {
	known := map[string]bool{}
	for _, recordings := range stored.Data {
		for _, r := range recordings {
			r.Path, r.Files = "", nil
			known[spec.Show(r)] = true
		}
	}
	var changed []string
	for _, c := range p.corpora {
		if stored.Data[c.digest] != nil {
			continue
		}
		before := len(changed)
		for _, r := range c.provenance() {
			if r.Path, r.Files = "", nil; !known[spec.Show(r)] {
				changed = append(changed, r.Name)
			}
		}
		if len(changed) == before {
			changed = append(changed, "the rates, segments or settings of the source "+c.spec.Source.Name)
		}
	}
	if len(changed) > 0 {
		slices.Sort(changed)
		return fmt.Errorf("the data is not what the study used: the labels or lengths differ in %s", words.Few(slices.Compact(changed)))
	}
	return nil
}

// arithmetic names all that decides a study's rounding.
func arithmetic(runs []results.RunProvenance) string {
	var parts []string
	for _, run := range runs {
		parts = append(parts, "kernel path "+run.KernelPath)
		for _, plugin := range run.Plugins {
			if plugin.Device != "" {
				parts = append(parts, "device "+plugin.Device)
			}
		}
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), ", ")
}
