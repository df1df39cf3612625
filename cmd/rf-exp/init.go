package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/experiments"
)

func init() { commands = append(commands, newInitCommand) }

// shipped holds the folders that init writes.
var shipped = map[string]fs.FS{"experiments": experiments.Files}

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Write the shipped experiments, and the schemas for your editor, into this folder",
		Long: `Init writes the shipped specs into experiments/, and the schemas into experiments/schema/: spec.cue for
"cue vet", and spec.json for editors of YAML and JSON.

It overwrites nothing. To get a file anew, as after an upgrade, remove it and run init again.`,
		Example: "  rf-exp init\n  rf-exp run experiments/joint.cue",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := initialise(cmd); err != nil {
				return commandError{err}
			}
			return nil
		},
	}
}

func initialise(cmd *cobra.Command) error {
	files, err := startingFiles(cmd)
	if err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		outcome, err := writeNew(path, files[path])
		if err != nil {
			return fmt.Errorf("cannot write %s (%w); run init in another folder", path, err)
		}
		fmt.Fprintf(cmd.OutOrStdout(), outcome+"\n", path)
	}
	fmt.Fprintln(cmd.OutOrStdout(), "\nNext: rf-exp run experiments/joint.cue")
	return nil
}

// startingFiles gives the content of each file, by its path.
func startingFiles(cmd *cobra.Command) (map[string][]byte, error) {
	schemas, err := builtInReference(cmd.Context())
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"experiments/schema/spec.json": schemas.JSONSchema()}
	files["experiments/schema/spec.cue"], err = schemas.CUE()
	for folder, content := range shipped {
		err = cmp.Or(err, fs.WalkDir(content, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[filepath.Join(folder, name)], err = fs.ReadFile(content, name)
			}
			return err
		}))
	}
	return files, err
}

// writeNew writes a file unless there is one, and returns a format that says which.
func writeNew(path string, content []byte) (outcome string, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		if old, _ := os.ReadFile(path); !bytes.Equal(old, content) {
			return "kept  %s, which differs from the shipped one", nil
		}
		return "kept  %s", nil
	} else if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(path) // A part of it would be kept the next time.
	}
	return "wrote %s", err
}
