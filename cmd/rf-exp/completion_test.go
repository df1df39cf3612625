package main

import (
	"strings"
	"testing"
)

func TestCompletion(t *testing.T) {
	// Cobra ends with a directive: 4 offers no files, 8 files with these endings, and 16 folders.
	for typed, want := range map[string]string{
		"run ":                    "cue\nyaml\nyml\njson\n:8\n",
		"run a.cue ":              ":4\n",
		"run a.cue --out ":        ":16\n",
		"predict ":                ":16\n",
		"predict out a.bin ":      ":0\n",
		"export out --onnx ":      ":0\n",
		"plugin new fe":           "feature\n:4\n",
		"plugin new feature nor":  ":4\n",
		"plugin show task joi":    "joint\t",
		"plugin check model norm": ":0\n",
		"plugin check norm":       "normalize\t",
	} {
		var out strings.Builder
		root := newRootCommand()
		root.SetArgs(strings.Split("__complete "+typed, " "))
		root.SetOut(&out)
		root.SetErr(new(strings.Builder))
		if err := root.ExecuteContext(t.Context()); err != nil || !strings.HasPrefix(out.String(), want) {
			t.Errorf("after %q: got %q, %v; want %q", typed, &out, err, want)
		}
	}
}
