// Package results defines the JSON files of an output folder. docs/results.md describes them.
package results

import (
	"fmt"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/calibrate"
	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

// Format is the version of every file defined here.
const Format = 1

// Results is results.json. It holds no time, host, absolute path or spec file name, so one study gives
// the same bytes anywhere on one kernel path.
type Results struct {
	Format int `json:"format"`
	// Points lists the sweep's points in order, once each, however often they repeat.
	Points   []spec.Tree `json:"points"`
	Searches []Search    `json:"searches"`
	Runs     []Run       `json:"runs"`
	Failures []Failure   `json:"failures,omitempty"`
	Expected []Expected  `json:"expected,omitempty"`
}

// Place tells one run of a study from the others.
type Place struct {
	// Point holds the values that the sweep gave.
	Point spec.Tree `json:"point,omitempty"`
	// Repeat counts from 0.
	Repeat int `json:"repeat,omitempty"`
	// Control is the control's name, and empty for the main run.
	Control string `json:"control,omitempty"`
}

// String gives the form "source.snrDB=10, repeat 2, baseline", and is empty for a study's only run.
func (p Place) String() string {
	parts := []string{spec.Describe(p.Point), "", p.Control}
	if p.Repeat > 0 {
		parts[1] = fmt.Sprint("repeat ", p.Repeat+1)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Failure is a run or a search that gave no score.
type Failure struct {
	Place
	// Cause is "diverged", or "error" for any other, whose message may differ between machines.
	Cause string `json:"cause"`
}

// Run is one model that was scored on test data.
type Run struct {
	Place
	// Spec is the run's resolved spec, with its paths emptied.
	Spec       spec.Tree `json:"spec"`
	Model      string    `json:"model"`
	Parameters int       `json:"parameters"`
	Simulated  bool      `json:"simulated"`
	// ModelSHA256 is the hash of the run's model.json, which holds that of its weights.
	ModelSHA256 string `json:"model_sha256"`
	// DataSHA256 covers the recordings' samples, names and labels.
	DataSHA256 string   `json:"data_sha256"`
	Split      string   `json:"split"`
	Windows    Windows  `json:"windows"`
	Notes      []string `json:"notes,omitempty"`
	Audit      Audit    `json:"audit"`
	Epochs     []Epoch  `json:"epochs"`
	// KeptEpoch, counted from 1, is the epoch whose weights were scored.
	KeptEpoch int  `json:"kept_epoch"`
	Test      Test `json:"test"`
	// Tests holds the scores on further data sets.
	Tests []FurtherTest `json:"tests,omitempty"`
	// Published is there only if the recordings are the whole of the paper's data.
	Published *spec.Paper `json:"published,omitempty"`
}

// Windows counts the windows on each side of the split.
type Windows struct {
	Train      int `json:"train"`
	Validation int `json:"validation"`
	Test       int `json:"test"`
	// Idle counts those that were left out as idle air, had they been laid end to end.
	Idle int `json:"idle"`
}

// Epoch is one point of a learning curve.
type Epoch struct {
	TrainLoss float64 `json:"train_loss"`
	// Validation is nil without a validation set.
	Validation *Validation `json:"validation,omitempty"`
}

// Validation holds the scores on the validation set.
type Validation struct {
	Loss     float64 `json:"loss"`
	Accuracy float64 `json:"accuracy"`
}

// Test holds the scores on a test set.
type Test struct {
	metrics.Scores
	Interval Interval `json:"interval"`
	Views    []View   `json:"views,omitempty"`
	// ByLabel has an entry for each value of each label that divides the test set into a few parts.
	ByLabel []Subset `json:"by_label,omitempty"`
	// CalibrationError is the mean gap between a window's confidence and the chance that it is right.
	CalibrationError float64 `json:"calibration_error"`
	// OverTime starts with single windows, and ends with whole recordings.
	OverTime []Decisions `json:"over_time"`
}

// Decisions scores votes that each take several test windows of one class and recording.
type Decisions struct {
	// Windows and Seconds are the mean length observed. Seconds is 0 if a rate is unknown.
	Windows float64 `json:"windows"`
	Seconds float64 `json:"signal_s"`
	// Whole says that each vote took all of a recording's test windows.
	Whole    bool    `json:"whole"`
	Count    int     `json:"count"`
	Accuracy float64 `json:"accuracy"`
	// Unknown is the share that `predict` would answer "unknown".
	Unknown float64 `json:"unknown"`
	// AUROC tells how well the mean novelty parts unknown recordings from known ones, if the split has any.
	AUROC *float64 `json:"auroc,omitempty"`
}

// Interval tells how far an accuracy could move with other recordings of the same kind.
type Interval struct {
	// Unit names what was resampled, such as "recording", and Units counts them.
	Unit  string `json:"unit"`
	Units int    `json:"units"`
	// Bounds is nil if the units are too few.
	Bounds *metrics.Bounds `json:"bounds"`
}

// Subset holds the score on the test windows that have one value of a label.
type Subset struct {
	Label    string   `json:"label"`
	Value    string   `json:"value"`
	Windows  int      `json:"windows"`
	Accuracy float64  `json:"accuracy"`
	Interval Interval `json:"interval"`
}

// FurtherTest holds the scores on a data set other than the one trained on.
type FurtherTest struct {
	// Settings holds the values that made the data set.
	Settings   spec.Tree `json:"settings"`
	Simulated  bool      `json:"simulated"`
	DataSHA256 string    `json:"data_sha256"`
	Notes      []string  `json:"notes,omitempty"`
	Test
}

// View scores the same answers with the classes grouped by one label.
type View struct {
	Name string `json:"name"`
	metrics.Scores
}

// Model is model.json, which lies beside a run's weights and says how to use them.
type Model struct {
	Format    int  `json:"format"`
	Simulated bool `json:"simulated"`
	// Classes are in the order of the network's outputs.
	Classes []string `json:"classes"`
	// Labels tells what each class is, by the name of its head and of each view.
	Labels []sdk.Labels `json:"labels"`
	// Views are the task's groupings of the classes.
	Views       []sdk.View            `json:"views"`
	Calibration calibrate.Calibration `json:"calibration"`
	// WeightsSHA256 is the hash of the file beside it.
	WeightsSHA256 string `json:"weights_sha256"`
	// Window is the shape that the first feature step takes.
	Window []int `json:"window"`
	// SampleRatesHz lists, for each class, the rates of its training windows. 0 is an unknown rate.
	SampleRatesHz [][]float64 `json:"sample_rates_hz"`
	// Spec is the run's resolved spec. The paths of its features and model lead to copies in this folder.
	// Its other paths are emptied.
	Spec spec.Tree `json:"spec"`
}
