package sdk

import (
	"encoding/json"
	"fmt"
)

// Kind is the place that a plugin takes in the data path.
type Kind string

// The four kinds, as specs and commands spell them.
const (
	KindSource  Kind = "source"
	KindFeature Kind = "feature"
	KindModel   Kind = "model"
	KindTask    Kind = "task"
)

// Kinds lists them in the order of a spec.
var Kinds = []Kind{KindSource, KindFeature, KindModel, KindTask}

// Plugin is one named plugin. Set exactly one of Source, Feature, Model and Task.
type Plugin struct {
	// Name is what a spec writes after `use:`.
	Name string
	// Summary is one line for `rf-exp plugin list`.
	Summary string
	// Schema is CUE text that defines #Config, the one home of the plugin's fields, defaults and
	// field docs. Mark a field that holds a file path with @path(): it then arrives absolute. Write
	// @path(code) if the file is run. A top-level field marked @permission(transmit) may be given only
	// with --allow-transmit.
	Schema string

	Source  Source
	Feature Feature
	Model   Model
	Task    Task
}

// Kind tells which of the four interfaces p holds.
func (p Plugin) Kind() Kind {
	switch {
	case p.Source != nil:
		return KindSource
	case p.Feature != nil:
		return KindFeature
	case p.Model != nil:
		return KindModel
	default:
		return KindTask
	}
}

// Identifier is a source, feature, model or task whose results depend on more than its program, its
// configuration and the files that @path() fields name.
type Identifier interface {
	// Identify is called after each Open, Build or Classify, and tells what that call used.
	Identify() Identity
}

// Identity goes into a run's provenance and its cache key.
type Identity struct {
	// Files holds the absolute path of each further file that was loaded.
	Files []string
	// Versions holds the version of each library that is not part of the program's file.
	Versions map[string]string
	// Device names any accelerator in use.
	Device string
}

// Config is a plugin's part of the spec as JSON: checked against its schema, with defaults filled in
// and without `use`.
type Config []byte

// Decode fills the struct that into points to, as encoding/json does.
func (c Config) Decode(into any) error {
	if err := json.Unmarshal(c, into); err != nil {
		return fmt.Errorf("decoding the configuration: %w", err)
	}
	return nil
}

// ConfigError blames the user's spec rather than the plugin. The runner shows the file and line of
// the field, and exits with status 2.
type ConfigError struct {
	// Path leads from the plugin's configuration to the field, as in "recordings[2].format".
	// Empty blames the plugin's entry as a whole.
	Path string
	// Message gives the cause and the way out.
	Message string
}

// ConfigErrorf returns a [ConfigError] for the field at path.
func ConfigErrorf(path, format string, args ...any) error {
	return &ConfigError{Path: path, Message: fmt.Sprintf(format, args...)}
}

func (e *ConfigError) Error() string {
	if e.Path == "" {
		return e.Message
	}
	return e.Path + ": " + e.Message
}
