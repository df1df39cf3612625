package spec

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
)

// set applies one "path=value" from the command line.
func (d *Document) set(assignment string) (*Document, error) {
	where := "--set " + assignment
	field, text, ok := strings.Cut(assignment, "=")
	path := ParsePath(strings.TrimSpace(field))
	if !ok || len(path) == 0 {
		return nil, &Error{Where: where, Message: "write it as PATH=VALUE, such as train.epochs=5"}
	}
	value, err := parseValue(strings.TrimSpace(text))
	if err != nil {
		return nil, &Error{Where: where, Path: path, Message: fmt.Sprintf("the value is not valid CUE (%v); put the argument in single quotes, and its strings in double quotes", err)}
	}
	return d.with(value, origin{path: path, where: where, folder: ".", typed: true})
}

// parseValue reads a number, true, false, null, or a CUE string, list or struct. Anything else is a
// bare string: CUE would take 4G for a number, and 2024/5 for a division.
func parseValue(text string) (any, error) {
	if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
		return Number(number), nil
	}
	if text != "true" && text != "false" && text != "null" && strings.IndexAny(text, `"[{`) != 0 {
		return text, nil
	}
	value := cuecontext.New().CompileString(text)
	if err := value.Validate(cue.Concrete(true)); err != nil {
		return nil, err
	}
	return toTree(value, nil, func(Path, cue.Value) {})
}
