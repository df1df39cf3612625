package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
)

func init() { commands = append(commands, newCompareCommand) }

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare DIR...",
		Short: "Hold the runs of some studies against each other",
		Long: `Compare prints the runs of output folders side by side, the spec fields that differ, and a paired test
of runs that share a test set. It writes those tables, and a figure of validation accuracy against
training time, with a report.html. It needs neither the recordings nor the cache.`,
		Example: `  rf-exp compare results/protocol results/transmitter results/joint
  rf-exp compare results/splits --out paper/splits`,
		Args: cobra.MinimumNArgs(1),
	}
	out := cmd.Flags().String("out", "comparison", "write the report, figures and tables to `DIR`")
	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		if err := compare(cmd, dirs, *out); err != nil {
			return commandError{err}
		}
		return nil
	}
	return cmd
}

func compare(cmd *cobra.Command, dirs []string, out string) error {
	if _, err := os.Stat(filepath.Join(out, store.ResultsFile)); err == nil {
		return &spec.Error{Where: "--out", Message: out + " holds a study, which has a report of its own; choose another folder"}
	}
	var studies []report.Located
	for _, dir := range dirs {
		stored, err := execute.ReadStudy(dir)
		if err != nil {
			return err
		}
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return err
		}
		studies = append(studies, report.Located{Dir: absolute, Stored: stored})
	}
	document := report.Compare(studies)
	fmt.Fprint(cmd.OutOrStdout(), report.Join(document.Sections[0].Tables))
	output, err := store.OpenOutput(out)
	if err != nil {
		return err
	}
	files, undrawn := document.Files()
	moved, err := output.Write(store.DerivedFiles(files))
	if moved != "" {
		cmd.PrintErrf("%s held other files of the same names; they are now in %s\n", out, moved)
	}
	if err == nil {
		cmd.PrintErrf("The comparison is in %s\n", filepath.Join(out, store.ReportFile))
	}
	return errors.Join(undrawn, err)
}
