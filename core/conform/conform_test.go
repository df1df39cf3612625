package conform

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/internal/faulty"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestMain(m *testing.M) {
	faulty.ServeIfAsked()
	m.Run()
}

// verdict is the checks that a faulty plugin must fail, with no others, and words of the first failure.
type verdict struct {
	kind                 sdk.Kind
	fault, failed, cause string
}

var verdicts = []verdict{
	{"source", "", "", ""},
	{"feature", "", "", ""},
	{"model", "", "", ""},
	{"task", "", "", ""},
	{"feature", "prints at work", "", ""},

	{"task", "bad syntax", "schema", "schema.cue:1"},
	{"task", "no #Config", "schema", "no struct #Config"},
	{"task", "conflict", "schema", "conflicting values"},
	{"task", "field use", "schema", "the field `use`"},

	{"source", "same names", "shapes", "not unique"},
	{"source", "absolute names", "shapes", `"/data/0"`},
	{"source", "unwritten", "shapes", "unwritten"},
	{"source", "NaN", "shapes", "NaN"},
	{"feature", "unwritten", "shapes", "unwritten"},
	{"feature", "overruns", "shapes", "index out of range"},
	{"feature", "empty shape", "shapes", "[0 2]"},
	{"feature", "NaN", "shapes", "NaN"},
	{"feature", "writes its input", "shapes", "wrote to a train batch"},
	{"feature", "panics", "shapes", "out of cheese"},
	{"feature", "prints when serving", "shapes", "standard output"},
	{"model", "unwritten", "shapes", "scores unwritten"},
	{"model", "no embedding", "shapes", "embeddings unwritten"},
	{"model", "NaN", "shapes", "loss on a batch of finite windows is NaN"},
	{"task", "unwritten", "shapes", "every item"},
	{"task", "same names", "shapes", "a name of its own"},

	{"source", "ignores offsets", "short batch", "when a read is cut otherwise"},
	{"feature", "whole batches only", "short batch", "on a batch of 3"},
	{"feature", "mixes windows", "short batch", "no other window"},
	{"model", "whole batches only", "short batch", "training on a batch of 3"},
	{"model", "mixes windows", "short batch", "no other window"},

	{"source", "random", "determinism", "two runs differ in the samples"},
	{"feature", "random", "determinism", "two runs differ in the output"},
	{"feature", "threads", "determinism", "1 and 3 threads"},
	{"feature", "remembers builds", "determinism", "a second build"},
	{"model", "random", "determinism, save and load", "two runs differ in the training loss"},
	{"task", "random", "determinism", "two runs differ in the classes"},

	{"model", "loads nothing", "save and load", "other scores"},
	{"model", "forgets momentum", "save and load", "a resumed training differs"},

	{"task", "ignores cancellation", "cancellation", "after a cancelled call"},
	{"task", "ignores the lifeline", "shutdown", "lifeline"},
	{"model", "fails at the end", "cancellation, shutdown", "exit status 3"},
}

func entryOf(t *testing.T, kind sdk.Kind, fault string) host.Entry {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	if err := faulty.Write(program, "mine", fault); err != nil {
		t.Fatal(err)
	}
	entry, err := host.NewCatalog(t.Context(), nil).Find(kind, program)
	if err != nil {
		t.Fatal(err)
	}
	return entry
}

func TestEachFaultFailsItsChecksAlone(t *testing.T) {
	for _, want := range verdicts {
		t.Run(string(want.kind)+"/"+want.fault, func(t *testing.T) {
			t.Parallel()
			results, err := Run(t.Context(), entryOf(t, want.kind, want.fault), Options{Input: sdk.Shape{16, 2, 1}})
			if err != nil {
				t.Fatal(err)
			}
			var failed, causes []string
			for _, result := range results {
				if result.Err != nil && !errors.Is(result.Err, ErrNotRun) {
					failed, causes = append(failed, result.Check), append(causes, result.Err.Error())
				}
			}
			if strings.Join(failed, ", ") != want.failed || failed != nil && !strings.Contains(causes[0], want.cause) {
				t.Errorf("it failed %q with %q; want %q with %q", failed, causes, want.failed, want.cause)
			}
			skipped := slices.ContainsFunc(results, func(r Result) bool { return errors.Is(r.Err, ErrNotRun) })
			if skipped != (want.failed == "schema" || want.failed == "shapes") {
				t.Errorf("got %v", results)
			}
		})
	}
}

func TestAHungCallFailsAtTheTimeout(t *testing.T) {
	t.Parallel()
	results, err := Run(t.Context(), entryOf(t, sdk.KindFeature, "hangs"), Options{Timeout: 300 * time.Millisecond})
	if err != nil || results[1].Err == nil || !strings.Contains(results[1].Err.Error(), `feature "mine" hangs`) {
		t.Errorf("got %v, %v", results, err)
	}
}
