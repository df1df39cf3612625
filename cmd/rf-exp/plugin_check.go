package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/conform"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/internal/words"
)

func newPluginCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [KIND] PATH|NAME",
		Short: "Check that a plugin keeps the SDK's contract",
		Long: `Check starts a plugin as an experiment would, and tries its schema, its shapes, a short last batch,
determinism, save and load, cancellation and shutdown. PATH is its program, or the folder that holds it.
It never uses a radio.`,
		Example: `  rf-exp plugin check ./mine
  rf-exp plugin check ./mine --set taps=5 --shape 512,2,3
  rf-exp plugin check ./by-site --label site=roof,lab`,
		Args: cobra.RangeArgs(1, 2),
	}
	options := conform.Options{Labels: map[string][]string{}}
	cmd.Flags().StringArrayVar(&options.Set, "set", nil, "give a field of the plugin, as `FIELD=VALUE`")
	cmd.Flags().IntSliceVar((*[]int)(&options.Input), "shape", conform.DefaultInput, "the `AXES` of the windows that a feature or model gets")
	labels := cmd.Flags().StringArray("label", nil, "give a task's items a label besides the simulator's, as `NAME=A,B`")
	cmd.Flags().DurationVar(&options.Timeout, "timeout", conform.DefaultTimeout, "the `TIME` that each check may take")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, label := range *labels {
			name, values, _ := strings.Cut(label, "=")
			if name == "" || values == "" {
				return fmt.Errorf("--label %s: write it as NAME=A,B, such as site=roof,lab", label)
			}
			options.Labels[name] = strings.Split(values, ",")
		}
		if !fitsInMemory(options.Input) {
			return errors.New("--shape takes lengths of 1 or more, such as 1024,2,1, for a window of up to 2^26 values")
		} else if options.Timeout <= 0 {
			return errors.New("--timeout takes a positive time, such as 10m")
		}
		entries, err := namedPlugins(cmd, args)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			err = errors.Join(err, checkPlugin(cmd, entry, options))
		}
		if err != nil {
			return commandError{err}
		}
		return nil
	}
	return cmd
}

func fitsInMemory(window []int) bool {
	values := 1.0
	for _, n := range window {
		values *= float64(n)
	}
	return values <= 1<<26 && slices.Min(window) >= 1
}

// checkPlugin prints the table of a plugin's checks, and returns the causes of any failures.
func checkPlugin(cmd *cobra.Command, entry host.Entry, options conform.Options) error {
	results, err := conform.Run(cmd.Context(), entry, options)
	if err != nil {
		return fmt.Errorf("%w\n--set FIELD=VALUE gives a field, and `rf-exp plugin show` lists them", err)
	}
	table := report.Table{Caption: fmt.Sprintf("%s of %s", entry, entry.Program), Header: []string{"Check", "Result"}, Text: 2}
	var faults []error
	for _, result := range results {
		outcome := "ok"
		if errors.Is(result.Err, conform.ErrNotRun) {
			outcome = "not run"
		} else if result.Err != nil {
			outcome, faults = "FAILED", append(faults, fmt.Errorf("%s: %w", result.Check, result.Err))
		}
		table.Rows = append(table.Rows, []string{result.Check, outcome})
	}
	fmt.Fprint(cmd.OutOrStdout(), table)
	if faults != nil {
		return fmt.Errorf("%s fails %s\n%w", entry, words.Count(len(faults), "check"), errors.Join(faults...))
	}
	return nil
}
