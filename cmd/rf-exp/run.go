package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/spec"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run SPEC",
		Short: "Run or resume an experiment, and print its tables",
		Long: `Run checks the spec, trains, scores the test set, and prints the tables. Progress goes to standard error.

Each epoch is checkpointed in the cache, so the same command resumes. RF_EXP_CACHE moves the cache.`,
		Example: `  rf-exp run experiments/joint.cue
  rf-exp run experiments/joint.cue -t data=GlobecomPOWDER
  rf-exp run experiments/joint.cue --set split.by=recording --set train.epochs=20 --out results/longer`,
		Annotations: map[string]string{afterInterrupt: "; run the same command to resume"},
	}
	out := cmd.Flags().String("out", "", "write the results to `DIR` (default results/<name>)")
	return takesSpec(cmd, func(cmd *cobra.Command, runner *execute.Runner, document *spec.Document) error {
		plan, err := runner.Plan(cmd.Context(), document)
		if err != nil {
			return err
		}
		name := cmp.Or(plan.Spec.Name, strings.TrimSuffix(filepath.Base(document.File), filepath.Ext(document.File)))
		tables, err := runner.Run(cmd.Context(), plan, cmp.Or(*out, filepath.Join("results", name)))
		fmt.Fprint(cmd.OutOrStdout(), tables)
		return err
	})
}
