package scaffold

import (
	"bytes"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
)

func TestAGoPluginHoldsAllOfOursThatItImports(t *testing.T) {
	for _, kind := range sdk.Kinds {
		files, err := Plugin{Kind: kind, Name: "mine"}.files()
		if err != nil {
			t.Fatal(err)
		}
		folders := map[string]bool{}
		for name := range files {
			folders[path.Dir(name)] = true
		}
		for name, text := range files {
			if path.Ext(name) != ".go" {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			for _, imported := range file.Imports {
				folder, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), "rf-exp.example/rf-exp.git")
				if ours && !folders[goSDKFolder+folder] {
					t.Fatalf("%s imports %s; embed that too, in source.go at the module's root", name, imported.Path.Value)
				}
			}
		}
		if formatted, err := format.Source(files["main.go"]); err != nil || !bytes.Equal(formatted, files["main.go"]) {
			t.Errorf("the %s's main.go is not as gofmt has it: %v", kind, err)
		}
	}
}
