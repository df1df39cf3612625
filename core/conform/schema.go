package conform

import (
	"errors"
	"fmt"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"
)

func checkSchema(text string) error {
	file := cuecontext.New().CompileString(text, cue.Filename("schema.cue"))
	if err := file.Validate(cue.Definitions(true)); err != nil {
		return fmt.Errorf("it is not valid CUE: %s", strings.TrimSpace(cueerrors.Details(err, nil)))
	}
	config := file.LookupPath(cue.ParsePath("#Config"))
	if config.IncompleteKind() != cue.StructKind {
		return errors.New("it defines no struct #Config; a plugin with no fields has `#Config: {}`")
	}
	for fields, err := config.Fields(cue.Optional(true)); err == nil && fields.Next(); {
		if fields.Selector().Unquoted() == "use" {
			return errors.New("#Config has the field `use`, which in a spec names the plugin; rename the field")
		}
	}
	return nil
}
