//go:build ci

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
)

// shell runs commands as a user would type them, and returns all that they print.
func (w workspace) shell(commands string) (string, error) {
	command := exec.Command("sh", "-ec", commands)
	command.Dir, command.Env = w.dir, append(os.Environ(), w.env...)
	out, err := command.CombinedOutput()
	return string(out), err
}

func (w workspace) mustShell(commands string) string {
	w.Helper()
	out, err := w.shell(commands)
	if err != nil {
		w.Fatalf("%s: %v\n%s", commands, err, out)
	}
	return out
}

// fencedBlock matches a block of Markdown, with its language and its text.
var fencedBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")

// TestEachNewPluginWorksAsItsReadmeSays has no network, and no checkout near.
func TestEachNewPluginWorksAsItsReadmeSays(t *testing.T) {
	for _, kind := range sdk.Kinds {
		for _, python := range []string{"--python=false", "--python=true"} {
			t.Run(string(kind)+python, func(t *testing.T) {
				t.Parallel()
				w := newWorkspace(t, "GOPROXY=off")
				w.run("plugin", "new", string(kind), "mine", python)
				w.dir = filepath.Join(w.dir, "mine")
				w.mustShell(fencedBlock.FindStringSubmatch(string(w.read("README.md")))[2])
				if python == "--python=false" {
					w.mustShell("go vet")
				}
				test := w.results("results/mine").Runs[0].Test
				if chance := 1 / float64(len(test.Classes)); test.Accuracy < chance+0.15 {
					t.Errorf("its experiment reaches an accuracy of %.2f, and chance gives %.2f", test.Accuracy, chance)
				}

				// The stored model needs nothing of the plugin's folder.
				if kind == sdk.KindModel {
					w.mustShell("rf-exp capture experiment.cue --out ../data; mv results/mine ../out; cd ..; rm -r mine; rf-exp predict out data")
				}
			})
		}
	}
}
