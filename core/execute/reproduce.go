package execute

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/internal/words"
)

// On another kernel path, an accuracy may differ by so much when a stored model is scored again, and when
// it is trained again, which magnifies rounding as another seed would.
const (
	scoringTolerance  = 0.005
	trainingTolerance = 0.05
)

// rescore holds each stored model's scores, computed afresh, against the stored ones. It returns the
// [arithmetic] in use.
func (p *Plan) rescore(ctx context.Context, dir string, stored report.Stored) (string, error) {
	planned := map[string]*run{}
	for _, at := range p.points {
		for _, r := range at.runs {
			planned[spec.Show(r.place)] = r
		}
	}
	task := p.Progress.Start("scoring the stored models", int64(len(stored.Results.Runs)))
	defer task.End()
	var used []results.RunProvenance
	var faults []error
	for i, was := range stored.Results.Runs {
		r := planned[spec.Show(was.Place)]
		if r == nil {
			return "", fmt.Errorf("%s: runs[%d] is not one of the spec's", store.ResultsFile, i)
		}
		now, provenance, err := p.rescoreRun(ctx, dir, i, r, stored)
		if err != nil {
			return "", err
		}
		tolerance := 0.0
		if used = append(used, provenance); arithmetic(used[i:]) != arithmetic(stored.Provenance.Runs[i:i+1]) {
			tolerance = scoringTolerance
		}
		faults = append(faults, differences(store.ResultsFile, spec.Path{"runs", strconv.Itoa(i)}, was, now, tolerance))
		task.Add(1)
	}
	return arithmetic(used), errors.Join(faults...)
}

// rescoreRun returns a stored run with all that can be computed without training computed again.
func (p *Plan) rescoreRun(ctx context.Context, dir string, index int, r *run, stored report.Stored) (now results.Run, used results.RunProvenance, err error) {
	document, err := spec.FromTree(p.document.File, stored.Provenance.Runs[index].Spec)
	if err != nil {
		return now, used, err
	}
	s, err := p.Checker.Check(document)
	if err != nil {
		return now, used, err
	}
	pipeline, err := train.Build(ctx, p.Host, s, r.data.Shape, r.data.Head, r.data.Views)
	if err != nil {
		return now, used, err
	}
	defer pipeline.Release()
	used.KernelPath = pipeline.Network.KernelPath
	if used.Plugins, err = p.identifyPlugins(ctx, s, r.data, pipeline); err != nil {
		return now, used, err
	}
	folder := store.ModelFolder(index)
	var model results.Model
	if err := store.ReadJSON(filepath.Join(dir, folder, store.ModelFile), &model); err != nil {
		return now, used, err
	}
	if err := errors.Join(checkModel(dir, folder, model, s, r.data, used.Plugins), useCalibration(pipeline, model), pipeline.Network.Load(ctx, filepath.Join(dir, folder, store.WeightsFile))); err != nil {
		return now, used, err
	}
	now = stored.Results.Runs[index]
	now.Spec, now.Model, now.Parameters, now.Windows = s.Portable, s.Model.Name, pipeline.Network.Parameters(), r.data.windowCounts()
	now.Simulated, now.DataSHA256, now.Split, now.Tests = r.data.Simulated(), r.data.corpus.digest, r.data.Split, nil
	scored, err := pipeline.Score(ctx, r.data.Data, s.TrainSeed())
	now.Test = scored.Test
	for _, further := range r.tests {
		if err == nil {
			scored, err = pipeline.Score(ctx, further.Data, s.TrainSeed())
			now.Tests = append(now.Tests, further.result(scored.Test))
		}
	}
	return now, used, err
}

// checkModel holds the description that `predict` relies on against the run that it belongs to.
func checkModel(dir, folder string, was results.Model, s *spec.Spec, d *data, plugins []results.Plugin) error {
	file := filepath.Join(folder, store.ModelFile)
	now, copies := d.model(s, plugins)
	now.WeightsSHA256, now.Calibration = was.WeightsSHA256, was.Calibration // The scores depend on both.
	faults := []error{differences(file, nil, was, now, 0)}
	for name, original := range copies {
		faults = append(faults, sameFile(filepath.Join(folder, name), filepath.Join(dir, folder, name), original.CopyOf))
	}
	return errors.Join(faults...)
}

// retrain runs the study again, and compares.
func (p *Plan) retrain(ctx context.Context, dir string, stored report.Stored, ours, theirs string) (string, error) {
	// A run that failed before may fail again; the comparison tells.
	if tables, err := p.Run(ctx); tables == "" {
		return "", err
	}
	again, err := ReadStudy(p.Out)
	if err != nil {
		return "", err
	}
	if ours != theirs {
		ways := fmt.Sprintf("the results were made with %s and trained again with %s", theirs, ours)
		if err := differences(store.ResultsFile, nil, stored.Results, again.Results, trainingTolerance); err != nil {
			return "", fmt.Errorf("%w\nThe tolerance is %g, as %s", err, trainingTolerance, ways)
		}
		return fmt.Sprintf("Verified within a tolerance: %s, and each test accuracy agrees to within %g.", ways, trainingTolerance), nil
	}
	faults := []error{differences(store.ResultsFile, nil, stored.Results, again.Results, 0)}
	for _, name := range studyFiles(p.Out, again) {
		if filepath.Base(name) != store.WinnerFile && faults[0] == nil { // A winner's spec holds paths.
			faults = append(faults, sameFile(name, filepath.Join(dir, name), filepath.Join(p.Out, name)))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return "", fmt.Errorf("%w%s", err, otherBuild(stored.Provenance.Build))
	}
	return fmt.Sprintf("Verified: training again gave the same bytes for the results and %s (%s).", words.Count(len(again.Results.Runs), "model"), ours), nil
}

func otherBuild(theirs results.Build) string {
	if ours := Build(); ours.Version != theirs.Version || ours.Go != theirs.Go {
		return fmt.Sprintf("\nThe results were made by rf-exp %s with %s, and this is %s with %s; try that version", theirs.Version, theirs.Go, ours.Version, ours.Go)
	}
	return ""
}

func sameFile(name, stored, fresh string) error {
	was, _ := os.ReadFile(stored)
	if now, err := os.ReadFile(fresh); err != nil || !bytes.Equal(was, now) {
		return errors.Join(fmt.Errorf("%s is missing, or differs from what the study gives", name), err)
	}
	return nil
}

// checkDerived holds a folder's tables against its JSON. Another build may word them otherwise.
func checkDerived(dir string) error {
	stored, err := ReadStudy(dir)
	if err != nil || otherBuild(stored.Provenance.Build) != "" {
		return err
	}
	derived, _ := stored.Files() // What could not be drawn was not stored.
	derived[store.TablesFile] = []byte(report.Join(report.Results(&stored.Results)))
	var edited []string
	for _, name := range slices.Sorted(maps.Keys(derived)) {
		// Drawings may round otherwise on another platform.
		isTable := strings.HasPrefix(name, "tables") || Build().Platform == stored.Provenance.Build.Platform
		if was, err := os.ReadFile(filepath.Join(dir, name)); err == nil && isTable && !bytes.Equal(was, derived[name]) {
			edited = append(edited, name)
		}
	}
	if len(edited) > 0 {
		return fmt.Errorf("%s does not agree with %s", store.ResultsFile, words.Few(edited))
	}
	return nil
}

// differences names the first few values in which two forms of a JSON file differ. With a tolerance, only
// accuracies on whole test sets count, and the lists of runs and of tests.
func differences(file string, at spec.Path, was, now any, tolerance float64) error {
	const most = 5
	var faults []error
	var visit func(path spec.Path, was, now any)
	visit = func(path spec.Path, was, now any) {
		a, isNumber := was.(float64)
		b, bothNumbers := now.(float64)
		switch names := childNames(was, now); {
		case len(faults) == most || tolerance > 0 && !leadsToAccuracy(path):
		case names != nil:
			for _, name := range names {
				visit(path.Join(name), spec.Path{name}.In(was), spec.Path{name}.In(now))
			}
		case isNumber && bothNumbers && math.Abs(a-b) <= tolerance:
		case spec.Show(was) != spec.Show(now):
			faults = append(faults, fmt.Errorf("%s: %s is stored as %.60s, and comes out as %.60s", file, path, spec.Show(was), spec.Show(now)))
		}
	}
	visit(at, asPlainData(was), asPlainData(now))
	return errors.Join(faults...)
}

func leadsToAccuracy(path spec.Path) bool {
	return !slices.ContainsFunc(path, func(step string) bool {
		_, notIndex := strconv.Atoi(step)
		return notIndex != nil && !slices.Contains([]string{"runs", "test", "tests", "views", "accuracy"}, step)
	})
}

// childNames lists the fields or indices of two structs or two lists, and is nil for anything else.
func childNames(a, b any) (names []string) {
	switch a := a.(type) {
	case map[string]any:
		if b, ok := b.(map[string]any); ok {
			return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
		}
	case []any:
		if b, ok := b.([]any); ok {
			for i := range max(len(a), len(b)) {
				names = append(names, strconv.Itoa(i))
			}
		}
	}
	return names
}

func asPlainData(value any) (plain any) {
	_ = json.Unmarshal(store.JSON(value), &plain) // What was just encoded decodes.
	return plain
}
