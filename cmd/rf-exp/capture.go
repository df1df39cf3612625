package main

import (
	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/spec"
)

func init() { commands = append(commands, newCaptureCommand) }

func newCaptureCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "capture SPEC --out DIR",
		Short:   "Run a spec's source alone, and write its recordings as SigMF",
		Long:    "Capture writes each recording as a SigMF pair of cf32 samples, with its labels. It overwrites nothing.\nThe spec needs only a source.",
		Example: "  rf-exp capture experiments/joint.cue --out simulated",
	}
	out := cmd.Flags().String("out", "", "write the recordings to `DIR`")
	_ = cmd.MarkFlagRequired("out") // The flag exists.
	granted := addTransmitFlag(cmd)
	return takesSpec(cmd, func(cmd *cobra.Command, runner *execute.Runner, document *spec.Document) error {
		return runner.Capture(cmd.Context(), document, *out, granted())
	})
}
