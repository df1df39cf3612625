package main

import (
	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/report"
)

func init() { commands = append(commands, newPredictCommand) }

func newPredictCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "predict DIR PATH...",
		Short: "Label recordings with a trained model",
		Long: `Predict labels each recording with the model that "run" wrote to DIR, through the features that it was
trained with. The class is the one with the highest mean probability over all the recording's windows.

A recording at another rate is resampled, unless the model's classes went with its rates.`,
		Example: `  rf-exp predict results/joint GlobecomPOWDER/4G_Day_2_bes_s1.bin
  rf-exp predict results/mine hackrf.bin --format ci8 --rate 19.2e6 --each-window --json`,
		Args: cobra.MinimumNArgs(2),
	}
	flags := addRecordingFlags(cmd)
	run := cmd.Flags().Int("run", 0, "use the model of run `N`, counted from 0 as in results.json")
	eachWindow := cmd.Flags().Bool("each-window", false, "also give each window's class and confidence")
	cmd.RunE = withRunner(func(cmd *cobra.Command, runner *execute.Runner, args []string) error {
		dir, paths := args[0], args[1:]
		source, err := flags.source(paths)
		if err != nil {
			return err
		}
		prediction, err := runner.Predict(cmd.Context(), dir, *run, source, *eachWindow)
		if err != nil {
			return blameArguments(cmd, err)
		}
		for i, recording := range prediction.Recordings {
			prediction.Recordings[i].Path = asTyped(recording.Path, paths)
		}
		return flags.print(cmd, prediction, func() []report.Table { return report.Prediction(prediction, dir) })
	})
	return cmd
}
