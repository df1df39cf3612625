package main

import (
	"errors"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/spec"
)

// withRunner makes a command's action from work that needs plugins. They are stopped when it ends.
func withRunner(work func(cmd *cobra.Command, runner *execute.Runner, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		plugins, err := catalog(cmd.Context())
		if err != nil {
			return commandError{err}
		}
		h, err := host.New(plugins)
		if err != nil {
			return commandError{err}
		}
		runner := &execute.Runner{Host: h, Checker: spec.NewChecker(plugins), Progress: progress.New(cmd.ErrOrStderr())}
		plugins.Warn = runner.Progress.Printf
		if err := errors.Join(work(cmd, runner, args), h.Close()); err != nil {
			return commandError{err}
		}
		return nil
	}
}

// takesSpec gives a command one argument, a spec, with the flags that change it, and work as its action.
func takesSpec(cmd *cobra.Command, work func(cmd *cobra.Command, runner *execute.Runner, document *spec.Document) error) *cobra.Command {
	tags := cmd.Flags().StringArrayP("tag", "t", nil, "give a CUE spec's tag a value, as `NAME=VALUE`")
	sets := cmd.Flags().StringArray("set", nil, "override a field, as `PATH=VALUE`; null removes it")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New("give one spec: a .cue, .yaml or .json file")
		}
		return nil
	}
	cmd.RunE = withRunner(func(cmd *cobra.Command, runner *execute.Runner, args []string) error {
		document, err := spec.Load(args[0], *tags, *sets)
		if err != nil {
			return err
		}
		return work(cmd, runner, document)
	})
	return cmd
}
