// Package spec reads an experiment's spec, and checks it against the core's schema and each plugin's.
//
// [Load] gives a [Document]: plain data that remembers where each value was written. A [Checker]
// turns it into a [Spec], with defaults filled in. Any fault is an [Error] that points at a line.
package spec

import (
	"cmp"
	"encoding/json"
	"iter"
	"path/filepath"
	"strings"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

// Spec is a checked spec. The schema, cue/experiment.cue, documents its fields.
type Spec struct {
	Name        string
	Seed        uint64
	Source      Plugin
	Windows     Windows
	Split       Split
	Features    []Step
	Calibration struct{ UnknownShare float64 }
	Task        Plugin
	Model       Plugin
	Train       Train
	Search      *Search
	Expect      []Expectation
	Published   string

	// Resolved is the whole spec with its defaults and absolute paths. Portable is the part that
	// describes one run, with its paths emptied.
	Resolved, Portable Tree `json:"-"`
	// Paths lists the fields that name files.
	Paths []PathField `json:"-"`
	// named is Resolved with only the last name of each path.
	named Tree
	// Document is the spec as the user gave it.
	Document *Document `json:"-"`
}

// Windows says how recordings are cut.
type Windows struct {
	Length       int
	Count        int // 0 for as many as fit
	SampleRateHz float64
	SkipIdle     bool
}

// Split says how windows are divided.
type Split struct {
	By               string
	HoldOut, Unknown sdk.Labels
	Validation, Test float64
}

// Train holds the settings of the training loop.
type Train struct {
	Epochs, Batch, Patience int
	Shuffle, EarlyStopping  bool
	Seed                    *uint64
}

// TrainSeed names the draws of training and of a search.
func (s *Spec) TrainSeed() uint64 { return *cmp.Or(s.Train.Seed, &s.Seed) }

// Search holds a search's settings. [Spec.Space] gives its space.
type Search struct {
	Method      string
	Eta, Trials int
}

// studyFields make several runs of a spec, or decide what one is.
var studyFields = []string{"sweep", "search", "controls", "tests", "expect"}

// StudyName is the spec's name, or else its file's.
func (s *Spec) StudyName() string {
	return cmp.Or(s.Name, strings.TrimSuffix(filepath.Base(s.Document.File), filepath.Ext(s.Document.File)))
}

// Value returns the resolved value at path for a table, in which a file goes by its last name.
func (s *Spec) Value(path Path) any { return path.In(s.named) }

// Plugins gives the source, each feature, the task and the model, with their paths.
func (s *Spec) Plugins() iter.Seq2[Path, *Plugin] {
	return func(yield func(Path, *Plugin) bool) {
		_ = yield(Path{"source"}, &s.Source) && eachPlugin(Path{"features"}, s.Features, yield) && yield(Path{"task"}, &s.Task) && yield(Path{"model"}, &s.Model)
	}
}

// Plugin is one `{use: ...}` entry.
type Plugin struct{ host.Use }

// UnmarshalJSON parts `use` from the plugin's own fields.
func (p *Plugin) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	if err := json.Unmarshal(fields["use"], &p.Name); err != nil {
		return err
	}
	delete(fields, "use")
	var err error
	p.Config, err = json.Marshal(fields)
	return err
}
