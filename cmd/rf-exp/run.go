package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/spec"
)

func init() { commands = append(commands, newRunCommand) }

// clusterJobs is the default of --jobs on a cluster.
const clusterJobs = 200

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run SPEC",
		Short: "Run or resume an experiment, and print its tables",
		Long: `Run checks the spec, trains, scores the test set, and prints the tables. Progress goes to standard error.

Each epoch is checkpointed in the cache, so the same command resumes, and an edited study
does only what is missing. RF_EXP_CACHE moves the cache.`,
		Example: `  rf-exp run experiments/joint.cue
  rf-exp run experiments/joint.cue -t data=GlobecomPOWDER
  rf-exp run experiments/joint.cue --set split.by=recording --set train.epochs=20 --out results/longer
  rf-exp run experiments/hyperband.cue --jobs 2
  rf-exp run experiments/hyperband.cue -t scale=paper --executor slurm --slurm-cpus 8 --slurm-time 4:00:00`,
		Annotations: map[string]string{afterInterrupt: "; run the same command to resume"},
	}
	var options execute.Options
	cmd.Flags().StringVar(&options.Out, "out", "", "write the results to `DIR` (default results/<name>)")
	cmd.Flags().IntVar(&options.Jobs, "jobs", 1, "train up to `N` sweep points or trials at once, each on its share of the cores")
	granted, cluster := addTransmitFlag(cmd), addSlurmFlags(cmd)
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		if options.Jobs < 1 {
			return errors.New("--jobs takes 1 or more")
		}
		options.Granted = granted()
		if options.Slurm, err = cluster(); options.Slurm != nil && !cmd.Flags().Changed("jobs") {
			options.Jobs = clusterJobs
		}
		return err
	}
	return takesSpec(cmd, func(cmd *cobra.Command, runner *execute.Runner, document *spec.Document) error {
		plan, err := runner.Prepare(cmd.Context(), document, options)
		if err != nil {
			return err
		}
		tables, err := plan.Run(cmd.Context())
		fmt.Fprint(cmd.OutOrStdout(), tables)
		return err
	})
}
