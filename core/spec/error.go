package spec

import (
	"errors"
	"strings"

	"rf-exp.example/rf-exp.git/sdk"
)

// Error is a fault in a spec, or in what the spec names.
type Error struct {
	// Where is "file:line:column", or the flag that set the field.
	Where   string
	Path    Path
	Message string
}

func (e *Error) Error() string {
	parts := []string{e.Where}
	if len(e.Path) > 0 {
		parts = append(parts, e.Path.String())
	}
	return strings.Join(append(parts, e.Message), ": ")
}

// Blame turns an [sdk.ConfigError] about the part of the spec at path into an [Error] that points at
// its line. Any other error is returned as it is.
func (s *Spec) Blame(path string, err error) error {
	if blame, ok := errors.AsType[*sdk.ConfigError](err); ok {
		return s.Document.errorf(ParsePath(path+"."+blame.Path), "%s", blame.Message)
	}
	return err
}
