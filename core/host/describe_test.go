package host

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/internal/faulty"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestAProgramThatHangsAtItsStartIsEndedWithItsChildren(t *testing.T) {
	defer func(usual time.Duration) { startTimeout = usual }(startTimeout)
	startTimeout = 500 * time.Millisecond
	program := filepath.Join(t.TempDir(), "program")
	if err := faulty.WriteScript(program, `sleep 3600 & echo $$ $! >>"$0.pids"; echo waiting for a licence >&2; wait`); err != nil {
		t.Fatal(err)
	}
	h, err := New(NewCatalog(t.Context(), []Entry{{Kind: sdk.KindFeature, Name: "slow", Program: program}}))
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()

	_, describing := Describe(t.Context(), program)
	_, serving := h.BuildStep(t.Context(), Use{Name: "slow"}, sdk.Shape{1})
	for name, err := range map[string]error{program: describing, `feature "slow"`: serving} {
		for _, want := range []string{name, "hangs", "500ms", "waiting for a licence"} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
	pids, _ := os.ReadFile(program + ".pids")
	if len(strings.Fields(string(pids))) != 4 {
		t.Errorf("started %q, want two processes and their children", pids)
	}
	for field := range strings.FieldsSeq(string(pids)) {
		pid, _ := strconv.Atoi(field)
		faulty.AwaitEnd(t, pid)
	}
}
