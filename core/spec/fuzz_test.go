package spec

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/sdk/random"
)

// checkSet demands that an assignment is refused as the user's fault, or else leaves the first document as it was.
func checkSet(t *testing.T, assignment string) {
	d := &Document{File: "a.cue", tree: Tree{"a": []any{Tree{"b": "c"}}, "d": Tree{}}}
	before := Show(d.tree)
	changed, err := d.set(assignment)
	if _, usersFault := errors.AsType[*Error](err); err != nil && !usersFault || err == nil && !json.Valid([]byte(Show(changed.tree))) || Show(d.tree) != before {
		t.Errorf("%q gave %v, and left %s", assignment, err, Show(d.tree))
	}
}

func TestAnyAssignmentIsTakenOrRefused(t *testing.T) {
	draw, parts := random.New(1, "sets"), []string{"a", "d", ".", "[", "]", "0", "9", "-1", "=", "=", "null", "{", "}", `"`, ":", " "}
	for range 2000 {
		var assignment strings.Builder
		for range draw.IntN(9) {
			assignment.WriteString(parts[draw.IntN(len(parts))])
		}
		checkSet(t, assignment.String())
	}
}

func FuzzSet(f *testing.F) {
	f.Add(`a[0].b={c: [1, "x"]}`)
	f.Add("d.e=null")
	f.Fuzz(checkSet)
}
