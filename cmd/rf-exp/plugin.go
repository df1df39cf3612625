package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/internal/words"
)

func init() { commands = append(commands, newPluginCommand) }

func newPluginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plugin",
		Short: "List plugins, and show their fields",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			return fmt.Errorf("there is no command %q; %s", args[0], words.Suggest(args[0], []string{"list", "show"}))
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "list",
		Short: "List the plugins that a spec may use",
		Args:  cobra.NoArgs,
		RunE:  listPlugins,
	}, &cobra.Command{
		Use:     "show [KIND] NAME",
		Short:   "Print a plugin's schema: its fields, their defaults and their docs",
		Example: "  rf-exp plugin show simulation\n  rf-exp plugin show feature normalize",
		Args:    cobra.RangeArgs(1, 2),
		RunE:    showPlugin,
	})
	return cmd
}

// allPlugins lists what a spec may use by name, and warns of programs that are faulty or hidden.
func allPlugins(cmd *cobra.Command) ([]host.Entry, error) {
	plugins, err := catalog(cmd.Context())
	if err != nil {
		return nil, commandError{err}
	}
	entries, faults := plugins.All()
	if faults != nil {
		cmd.PrintErrln(faults)
	}
	return entries, nil
}

func listPlugins(cmd *cobra.Command, _ []string) error {
	plugins, err := allPlugins(cmd)
	if err != nil {
		return err
	}
	table := report.Table{Header: []string{"Kind", "Name", "Summary"}, Text: 3}
	for _, entry := range plugins {
		table.Rows = append(table.Rows, []string{string(entry.Kind), entry.Name, entry.Summary})
	}
	fmt.Fprint(cmd.OutOrStdout(), table)
	return nil
}

func showPlugin(cmd *cobra.Command, args []string) error {
	plugins, err := allPlugins(cmd)
	if err != nil {
		return err
	}
	name := args[len(args)-1]
	var names, kinds []string
	for _, entry := range plugins {
		if kinds = append(kinds, string(entry.Kind)); len(args) == 2 && args[0] != string(entry.Kind) {
			continue
		}
		if entry.Name == name {
			fmt.Fprintf(cmd.OutOrStdout(), "// %s: %s.\n\n%s", entry, entry.Summary, entry.Schema)
			return nil
		}
		names = append(names, entry.Name)
	}
	if len(names) == 0 {
		return fmt.Errorf("there is no kind %q; %s", args[0], words.Suggest(args[0], slices.Compact(kinds)))
	}
	return fmt.Errorf("there is no plugin named %q; %s", name, words.Suggest(name, names))
}
