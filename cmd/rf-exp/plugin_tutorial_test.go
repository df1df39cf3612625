//go:build ci

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTheTutorial takes each block of docs/tutorial.md in turn, as a reader would.
func TestTheTutorial(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(fromRoot("docs/tutorial.md"))
	if err != nil {
		t.Fatal(err)
	}
	r := reader{workspace: newWorkspace(t, "GOPROXY=off")}
	for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
		switch language, body := block[1], block[2]; language {
		case "sh":
			for line := range strings.Lines(body) {
				r.typeIn(line)
			}
		case "diff":
			r.edit(body)
		case "cue":
			r.write(filepath.Join(r.folder, strings.Fields(body)[1]), []byte(body))
		case "text":
			r.mustContain(withoutFigures(r.printed), withoutFigures(body))
		default:
			t.Fatalf("a block is in %q, which this test cannot follow", language)
		}
	}
}

// reader sits at a shell.
type reader struct {
	workspace
	// settings holds the lines that have changed the shell itself.
	settings        string
	folder, printed string
}

func (r *reader) typeIn(line string) {
	var err error
	if r.printed, err = r.shell(r.settings + line); (err != nil) != strings.Contains(line, "# fails") {
		r.Fatalf("%s: got %v\n%s", line, err, r.printed)
	}
	switch words := strings.Fields(line); words[0] {
	case "cd":
		r.folder = filepath.Join(r.folder, words[1])
		fallthrough
	case "export":
		r.settings += line
	}
}

// edit applies a diff whose first line names the file, and whose hunks have no line numbers.
func (r *reader) edit(diff string) {
	header, hunks, _ := strings.Cut(diff, "\n")
	file := filepath.Join(r.folder, strings.TrimPrefix(header, "--- "))
	text := string(r.read(file))
	for hunk := range strings.SplitSeq(hunks, "@@\n") {
		var before, after string
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if strings.Count(text, before) != 1 {
			r.Fatalf("%s does not hold this once:\n%s", file, before)
		}
		text = strings.Replace(text, before, after, 1)
	}
	r.write(file, []byte(text))
}

// fraction matches a score, which may differ between kernel paths.
var fraction = regexp.MustCompile(`\d\.\d+`)

func withoutFigures(text string) string { return fraction.ReplaceAllString(text, "#") }
