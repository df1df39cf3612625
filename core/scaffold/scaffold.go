// Package scaffold writes the folder of a new plugin.
//
// The folder gets its own copy of the SDK, since the version behind a binary need not be published
// anywhere. In templates/, a kind's folder holds its files, and a language's those that all kinds share.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	rfexp "rf-exp.example/rf-exp.git"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/python"
)

//go:embed templates/*.md templates/*/*.cue templates/*/*.py templates/*/*.tmpl
var templates embed.FS

// goSDKFolder is where a Go plugin's go.mod looks for the SDK.
const goSDKFolder = "rf-exp-sdk"

// Plugin describes a new plugin.
type Plugin struct {
	Kind   sdk.Kind
	Name   string
	Python bool
}

var validName = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9_-]*[A-Za-z0-9])?$`)

// Check refuses a name that cannot also be that of a program and of a Go module.
func (p Plugin) Check() error {
	if !validName.MatchString(p.Name) {
		return fmt.Errorf("%q cannot name a plugin; use letters and digits, with - or _ between them", p.Name)
	}
	return nil
}

// Program is the name of the plugin's program.
func (p Plugin) Program() string { return host.ProgramPrefix + p.Name }

// Write makes the folder dir, which must not exist, and fills it.
func (p Plugin) Write(dir string) error {
	files, err := p.files()
	if err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o755); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name, or move it away", dir)
	} else if err != nil {
		return err
	}
	for name, content := range files {
		file, mode := filepath.Join(dir, name), fs.FileMode(0o644)
		if name == p.Program() {
			mode = 0o755
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, content, mode)); err != nil {
			return errors.Join(err, os.RemoveAll(dir))
		}
	}
	return nil
}

// files gives the content of each file, by its path in the folder.
func (p Plugin) files() (map[string][]byte, error) {
	kind := string(p.Kind)
	from := map[string]string{"README.md": "README.md", "schema.cue": kind + "/schema.cue", "experiment.cue": kind + "/experiment.cue"}
	files := map[string][]byte{}
	var err error
	if p.Python {
		from[p.Program()], from[".gitignore"] = "python/program.tmpl", "python/gitignore.tmpl"
		from["plugin.py"], from["test_plugin.py"] = kind+"/"+kind+".py", kind+"/test.py.tmpl"
		err = copySDK(files, python.Files, "rf_exp", ".")
	} else {
		from["go.mod"], from[".gitignore"] = "go/go.mod.tmpl", "go/gitignore.tmpl"
		from["main.go"], from["main_test.go"] = kind+"/main.go.tmpl", "go/main_test.go.tmpl"
		err = copySDK(files, rfexp.SDK, ".", goSDKFolder)
	}
	if err != nil {
		return nil, err
	}
	for name, source := range from {
		var text bytes.Buffer
		if err := template.Must(template.ParseFS(templates, "templates/"+source)).Execute(&text, p); err != nil {
			return nil, err
		}
		files[name] = text.Bytes()
	}
	if !p.Python {
		// With the SDK's own requirements and sums, the first build resolves nothing anew.
		_, requirements, _ := bytes.Cut(files[goSDKFolder+"/go.mod"], []byte("\n\n"))
		files["go.mod"], files["go.sum"] = append(files["go.mod"], requirements...), files[goSDKFolder+"/go.sum"]
	}
	return files, nil
}

// copySDK adds all below root, less its tests, to a folder of files.
func copySDK(files map[string][]byte, source fs.FS, root, folder string) error {
	return fs.WalkDir(source, root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			files[path.Join(folder, name)], err = fs.ReadFile(source, name)
		}
		return err
	})
}
