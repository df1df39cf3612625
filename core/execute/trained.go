package execute

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// trained is a model as an output folder holds it.
type trained struct {
	results.Model
	place   results.Place
	spec    *spec.Spec
	weights string
}

// openTrained reads the model of one run of an output folder, and checks that its weights are whole.
func (r *Runner) openTrained(ctx context.Context, dir string, run int) (*trained, error) {
	var study struct {
		Format int
		Runs   []struct {
			results.Place
			ModelSHA256 string `json:"model_sha256"`
		}
	}
	switch err := readStored(filepath.Join(dir, store.ResultsFile), &study, &study.Format); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, &spec.Error{Where: dir, Message: "there is no " + store.ResultsFile + " here; give the folder that `rf-exp run` wrote, such as results/joint"}
	case err != nil:
		return nil, err
	case run < 0 || run >= len(study.Runs):
		return nil, &spec.Error{Where: dir, Message: fmt.Sprintf("it has %s, counted from 0, and none is %d", words.Count(len(study.Runs), "run"), run)}
	}
	folder := filepath.Join(dir, store.ModelFolder(run))
	file := filepath.Join(folder, store.ModelFile)
	t := &trained{place: study.Runs[run].Place, weights: filepath.Join(folder, store.WeightsFile)}
	if err := readStored(file, &t.Model, &t.Format); err != nil {
		return nil, err
	}
	hash, err := store.HashFile(ctx, file)
	if err != nil || hash != study.Runs[run].ModelSHA256 || len(t.Window) != 3 || len(t.Classes) == 0 || len(t.SampleRatesHz) != len(t.Classes) || len(t.Labels) != len(t.Classes) {
		return nil, fmt.Errorf("%s is damaged or edited; copy it again, or run the study again", file)
	}
	if err := t.checkWeights(ctx); err != nil {
		return nil, err
	}
	t.spec, err = r.Checker.CheckTrained(file, t.Spec)
	return t, err
}

// answerLabels tells what each of [calibrate.Answers] is.
func (t *trained) answerLabels() []sdk.Labels {
	unknown := sdk.Labels{}
	for name := range t.Labels[0] {
		unknown[name] = sdk.Unknown
	}
	return append(slices.Clip(t.Labels), unknown)
}

func (t *trained) checkWeights(ctx context.Context) error {
	hash, err := store.HashFile(ctx, t.weights)
	if err == nil && hash != t.WeightsSHA256 {
		return fmt.Errorf("%s is not the file that was trained; copy it again, or run the study again", t.weights)
	}
	return err
}

// readStored reads a JSON file of an output folder, whose version lands in format.
func readStored(path string, into any, format *int) error {
	err := store.ReadJSON(path, into)
	if *format > results.Format {
		return fmt.Errorf("%s has format %d, and this rf-exp reads up to %d; upgrade rf-exp", path, *format, results.Format)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	return nil
}
