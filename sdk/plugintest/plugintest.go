// Package plugintest runs the checks of `rf-exp plugin check` in a Go test. It needs no rf-exp command.
//
//	func TestConforms(t *testing.T) {
//		plugintest.Run(t, plugin, plugintest.Options{Set: []string{"taps=5"}})
//	}
package plugintest

import (
	"errors"
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/conform"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

// Options say what a plugin is tried with: its fields (Set), the shape of its windows (Input), the labels
// of a task's items (Labels), and the time for each check (Timeout). The zero value suits most.
type Options = conform.Options

// serveArgument starts the test's program as a plugin.
const serveArgument = "serve-plugin"

// Run fails the test for each check that the plugin fails.
//
// The plugin gets processes of its own, as in an experiment. Each is this test started again, which stops
// at this call, so what the test does before must be quick and print nothing.
func Run(t *testing.T, plugin sdk.Plugin, options Options) {
	t.Helper()
	serve := []string{serveArgument, string(plugin.Kind()), plugin.Name}
	if flag.Arg(0) == serveArgument {
		if slices.Equal(flag.Args(), serve) {
			sdk.Serve(plugin)
			t.SkipNow()
		}
		return // A later call has the plugin that this process is for.
	}
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	// A process that the suite kills cannot remove its temporary files.
	temporary := t.TempDir()
	results, err := conform.Run(t.Context(), host.Entry{
		Kind: plugin.Kind(), Name: plugin.Name, Schema: plugin.Schema,
		Program: "env", Args: append([]string{"TMPDIR=" + temporary, "GOTMPDIR=" + temporary, program, "-test.run=" + only(t)}, serve...),
	}, options)
	if err != nil {
		t.Fatalf("%v\nOptions.Set gives the plugin's fields.", err)
	}
	for _, result := range results {
		if result.Err != nil && !errors.Is(result.Err, conform.ErrNotRun) {
			t.Errorf("%s: %v", result.Check, result.Err)
		}
	}
}

// only gives the pattern that selects one test.
func only(t *testing.T) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
}
