package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/slurm"
	"rf-exp.example/rf-exp.git/internal/words"
)

func init() { commands = append(commands, newWorkCommand) }

// newWorkCommand makes the command that a Slurm job runs.
func newWorkCommand() *cobra.Command {
	return &cobra.Command{
		Use: execute.WorkCommand + " FILE", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: withRunner(func(cmd *cobra.Command, runner *execute.Runner, args []string) error {
			return runner.Work(cmd.Context(), args[0])
		}),
	}
}

// addSlurmFlags returns a function that gives the cluster's settings, or nil for a local run.
func addSlurmFlags(cmd *cobra.Command) func() (*slurm.Settings, error) {
	var s slurm.Settings
	flags := cmd.Flags()
	executor := flags.String("executor", "local", "train on this machine (local) or on a cluster (slurm)")
	flags.StringVar(&s.Partition, "slurm-partition", "", "the jobs' partition")
	flags.StringVar(&s.Account, "slurm-account", "", "the account to charge")
	flags.StringVar(&s.Time, "slurm-time", "", "each job's time limit, as 2:00:00; a job that runs out goes on in another")
	flags.StringVar(&s.CPUs, "slurm-cpus", "", "each job's number of CPUs")
	flags.StringVar(&s.Memory, "slurm-memory", "", "each job's memory, as 4G")
	flags.StringVar(&s.GPUs, "slurm-gpus", "", "each job's GPUs, as 1 or a100:1")
	flags.StringArrayVar(&s.Options, "slurm-option", nil, "one more argument of sbatch, as --slurm-option=--qos=long")
	flags.StringVar(&s.Setup, "slurm-setup", "", "a bash `SCRIPT` that each job sources first, to load modules")
	return func() (settings *slurm.Settings, err error) {
		switch *executor {
		case "local":
			flags.Visit(func(flag *pflag.Flag) {
				if strings.HasPrefix(flag.Name, "slurm-") {
					err = fmt.Errorf("--%s needs --executor slurm", flag.Name)
				}
			})
			return nil, err
		case "slurm":
			if s.Setup != "" {
				_, missing := os.Stat(s.Setup)
				s.Setup, err = filepath.Abs(s.Setup)
				err = errors.Join(missing, err)
			}
			return &s, err
		}
		return nil, fmt.Errorf("there is no executor %q; %s", *executor, words.Suggest(*executor, []string{"local", "slurm"}))
	}
}
