package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/figure"
	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/words"
)

func init() { commands = append(commands, newInspectCommand) }

// mostPlotted is how many recordings one plot has room for.
const mostPlotted = 12

var plotFormats = map[string]func(figure.Figure) ([]byte, error){".svg": figure.Figure.SVG, ".pdf": figure.Figure.PDF}

func newInspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect PATH...",
		Short: "Tell what is in recordings",
		Long:  "Inspect reads files, folders or globs, and prints each recording's size, rate, level, labels and faults.\nSigMF, .npy, .npz, .mat, .wav and POWDER files describe themselves; raw samples need --format.",
		Example: `  rf-exp inspect GlobecomPOWDER
  rf-exp inspect hackrf.bin --format ci8 --rate 19.2e6 --json
  rf-exp inspect 4G_Day_1_bes_s1.bin --plot signal.svg`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := addRecordingFlags(cmd)
	flags.Annotations = "label"
	plot := cmd.Flags().String("plot", "", "draw each recording's spectrum and spectrogram in `FILE`, a .svg or .pdf")
	cmd.RunE = withRunner(func(cmd *cobra.Command, runner *execute.Runner, args []string) error {
		render, plotted := plotFormats[strings.ToLower(filepath.Ext(*plot))], 0
		if render != nil {
			plotted = mostPlotted
		} else if cmd.Flags().Changed("plot") {
			return &spec.Error{Where: "--plot", Message: fmt.Sprintf("give a file to write that ends in .svg or .pdf, not %q", *plot)}
		}
		source, err := flags.source(args)
		if err != nil {
			return err
		}
		found, err := runner.Inspect(cmd.Context(), source, plotted)
		if err != nil {
			return blameArguments(cmd, err)
		}
		for i := range found {
			found[i].Path = asTyped(found[i].Path, args)
		}
		err = flags.print(cmd, map[string]any{"recordings": found}, func() []report.Table { return []report.Table{report.Recordings(found)} })
		if err != nil || render == nil {
			return err
		}
		return writePlot(cmd, *plot, render, found)
	})
	return cmd
}

func writePlot(cmd *cobra.Command, path string, render func(figure.Figure) ([]byte, error), found []results.Inspected) error {
	drawn, count := report.Inspected(found)
	if count == 0 {
		return errors.New("there is nothing to plot, since the samples are not finite; check --format")
	}
	content, err := render(drawn)
	if err == nil {
		err = store.WriteFile(path, content)
	}
	if err != nil {
		return fmt.Errorf("cannot write the plot to %s: %w", path, err)
	}
	cmd.PrintErrf("%s shows %d of %s\n", path, count, words.Count(len(found), "recording"))
	return nil
}
