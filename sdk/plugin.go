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

// Plugin is one named plugin. Set exactly one of Source, Feature, Model and Task.
type Plugin struct {
	// Name is what a spec writes after `use:`.
	Name string
	// Summary is one line for `rf-exp plugin list`.
	Summary string
	// Schema is CUE text that defines #Config, the one home of the plugin's fields, defaults and
	// field docs. Mark a field that holds a file path with @path(): it then arrives absolute.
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
