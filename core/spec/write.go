package spec

import (
	"fmt"

	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/literal"
)

// CUE gives the spec's one run as a CUE file that runs by itself, under a name and a comment.
func (s *Spec) CUE(name, comment string) ([]byte, error) {
	text, context := fmt.Appendf(nil, "// %s\nname: %s\n", comment, Show(name)), cuecontext.New()
	for _, field := range runFields {
		source, err := format.Node(context.Encode(s.Resolved[field]).Syntax())
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "%s: %s\n", field, source)
	}
	return format.Source(text)
}

// Quote gives text as [Spec.CUE] writes it.
func Quote(text string) string { return literal.String.Quote(text) }
