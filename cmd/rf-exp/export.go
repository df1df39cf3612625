package main

import (
	"errors"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
)

func init() { commands = append(commands, newExportCommand) }

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Hand a trained network, or its data set, to other tools",
		Long: `Export writes the network that "run" stored in DIR as ONNX, or that run's windows as a NumPy archive.

The network takes what the feature steps give, in batches of any size. The archive holds just that, split as
in the run and not augmented. It needs the run's recordings, unchanged.

A file appears only when it is whole, and replaces nothing but an earlier export of its kind.`,
		Example: `  rf-exp export results/joint --onnx joint.onnx --npz joint.npz
  rf-exp export results/hyperband --run 3 --onnx winner.onnx`,
		Args:        cobra.ExactArgs(1),
		Annotations: map[string]string{afterInterrupt: "; nothing was written"},
	}
	var to execute.Exports
	cmd.Flags().StringVar(&to.ONNX, "onnx", "", "write the network to `FILE`")
	cmd.Flags().StringVar(&to.NPZ, "npz", "", "write the features and class indices to `FILE`")
	run := cmd.Flags().Int("run", 0, "export run `N`, counted from 0 as in results.json")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if to == (execute.Exports{}) {
			return errors.New("give --onnx FILE, --npz FILE, or both")
		}
		return nil
	}
	cmd.RunE = withRunner(func(cmd *cobra.Command, runner *execute.Runner, args []string) error {
		return runner.Export(cmd.Context(), args[0], *run, to)
	})
	return cmd
}
