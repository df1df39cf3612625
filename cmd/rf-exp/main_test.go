package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"rf-exp.example/rf-exp.git/core/results"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"rf-exp": main})
}

// fromRoot gives the absolute form of a path that starts at the project's root.
func fromRoot(path string) string {
	absolute, _ := filepath.Abs(filepath.Join("..", "..", path))
	return absolute
}

// TestScripts runs testdata/*.txtar. There `exits N ARGS...` runs rf-exp, and demands that exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("RF_EXP_CACHE", filepath.Join(env.WorkDir, "cache"))
			env.Setenv("EXPERIMENTS", fromRoot("experiments"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec("rf-exp", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
					ts.Fatalf("got %v, want exit status %s", err, args[0])
				}
			},
		},
	})
}

// workspace is a folder with a cache of its own, in which a test runs rf-exp.
type workspace struct {
	testing.TB
	dir string
	env []string
}

func newWorkspace(t testing.TB, env ...string) workspace {
	dir := t.TempDir()
	return workspace{t, dir, append(env, "RF_EXP_CACHE="+filepath.Join(dir, "cache"))}
}

func (w workspace) command(args ...string) *exec.Cmd {
	command := exec.Command("rf-exp", args...)
	command.Dir, command.Env = w.dir, append(os.Environ(), w.env...)
	return command
}

// run demands success, and returns standard output and standard error.
func (w workspace) run(args ...string) (string, string) {
	w.Helper()
	var stdout, stderr bytes.Buffer
	command := w.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		w.Fatalf("rf-exp %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return stdout.String(), stderr.String()
}

func (w workspace) read(name string) []byte {
	w.Helper()
	content, err := os.ReadFile(filepath.Join(w.dir, name))
	if err != nil {
		w.Fatal(err)
	}
	return content
}

func (w workspace) write(name string, content []byte) {
	w.Helper()
	path := filepath.Join(w.dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	if err := os.WriteFile(path, content, 0o644); err != nil {
		w.Fatal(err)
	}
}

func (w workspace) decode(text []byte, into any) {
	w.Helper()
	if err := json.Unmarshal(text, into); err != nil {
		w.Fatal(err)
	}
}

func (w workspace) results(dir string) (found results.Results) {
	w.Helper()
	w.decode(w.read(filepath.Join(dir, "results.json")), &found)
	return found
}

func (w workspace) mustContain(text string, wants ...string) {
	w.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			w.Errorf("no %q in:\n%s", want, text)
		}
	}
}
