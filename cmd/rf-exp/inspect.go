package main

import (
	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/report"
)

func init() { commands = append(commands, newInspectCommand) }

func newInspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect PATH...",
		Short: "Tell what is in recordings",
		Long:  "Inspect reads files, folders or globs, and prints each recording's size, rate, level and labels.\nA SigMF pair, or a .bin with a POWDER sidecar, describes itself; raw samples need --format.",
		Example: `  rf-exp inspect GlobecomPOWDER
  rf-exp inspect hackrf.bin --format ci8 --rate 19.2e6 --json`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := addRecordingFlags(cmd)
	cmd.RunE = withRunner(func(cmd *cobra.Command, runner *execute.Runner, args []string) error {
		source, err := flags.source(args)
		if err != nil {
			return err
		}
		found, err := runner.Inspect(cmd.Context(), source)
		if err != nil {
			return blameArguments(cmd, err)
		}
		for i := range found {
			found[i].Path = asTyped(found[i].Path, args)
		}
		return flags.print(cmd, map[string]any{"recordings": found}, func() []report.Table { return []report.Table{report.Recordings(found)} })
	})
	return cmd
}
