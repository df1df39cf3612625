package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/spec"
)

func init() { commands = append(commands, newVetCommand) }

func newVetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "vet SPEC",
		Short: "Check a spec, and print its shapes, its number of runs, and the time and disk to expect",
		Example: `  rf-exp vet experiments/joint.cue
  rf-exp vet experiments/joint.cue -t data=GlobecomPOWDER --samples`,
	}
	samples := cmd.Flags().Bool("samples", false, "also read the recordings, as a first run does")
	allowed := addPluginFlag(cmd)
	return takesSpec(cmd, func(cmd *cobra.Command, runner *execute.Runner, document *spec.Document) error {
		runner.Checker.MayRun = allowed
		plan, err := runner.Plan(cmd.Context(), document, execute.Options{})
		if err == nil && *samples {
			err = plan.ReadData(cmd.Context())
		}
		if err == nil {
			_, err = fmt.Fprint(cmd.OutOrStdout(), plan.Outline().Table())
		}
		return err
	})
}
