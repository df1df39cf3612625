// Package spec reads an experiment's spec, and checks it against the core's schema and each plugin's.
//
// [Load] gives a [Document]: plain data that remembers where each value was written. A [Checker]
// turns it into a [Spec], with defaults filled in. Any fault is an [Error] that points at a line.
package spec

import (
	"encoding/json"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

// Spec is a checked spec. The schema, cue/experiment.cue, documents its fields.
type Spec struct {
	Name      string
	Seed      uint64
	Source    Plugin
	Windows   Windows
	Split     Split
	Features  []Plugin
	Task      Plugin
	Model     Plugin
	Train     Train
	Published string

	// Resolved is the whole spec with its defaults and absolute paths. Portable is the same without paths.
	Resolved, Portable Tree `json:"-"`
	// Document is the spec as the user gave it.
	Document *Document `json:"-"`
}

// Windows says how recordings are cut.
type Windows struct {
	Length       int
	Count        int // 0 for as many as fit
	SampleRateHz float64
}

// Split says how windows are divided.
type Split struct {
	By               string
	HoldOut          sdk.Labels
	Validation, Test float64
}

// Train holds the settings of the training loop.
type Train struct {
	Epochs, Batch int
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
