package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/scaffold"
)

func newPluginNewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new KIND NAME",
		Short: "Write a small working plugin to start from",
		Long: `New writes the folder NAME, with a plugin in Go or Python, its schema, a test, an experiment, a README,
and this rf-exp's SDK. KIND is source, feature, model or task.`,
		Example: "  rf-exp plugin new feature lagged\n  rf-exp plugin new model mine --python",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("give a kind (source, feature, model or task) and a name")
			}
			return nil
		},
	}
	python := cmd.Flags().Bool("python", false, "write it in Python, not in Go")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		kind, err := parseKind(args[0])
		if err != nil {
			return err
		}
		plugin := scaffold.Plugin{Kind: kind, Name: args[1], Python: *python}
		if err := plugin.Check(); err != nil {
			return err
		}
		plugins, err := catalog(cmd.Context())
		if err != nil {
			return commandError{err}
		}
		for _, entry := range plugins.BuiltIn() {
			if entry.Kind == kind && entry.Name == plugin.Name {
				return fmt.Errorf("the built-in %s would hide yours; choose another name", entry)
			}
		}
		if err := plugin.Write(plugin.Name); err != nil {
			return commandError{err}
		}
		build := "  go build\n"
		if plugin.Python {
			build = ""
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote the %s %q; its README.md tells what is there. Next:\n\n  cd %[2]s\n%s  rf-exp plugin check .\n  rf-exp run experiment.cue\n", kind, plugin.Name, build)
		return nil
	}
	return cmd
}
