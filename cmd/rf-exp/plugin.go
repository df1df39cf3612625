package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

func init() { commands = append(commands, newPluginCommand) }

func newPluginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plugin",
		Short: "List, show, write and check plugins",
		Long: `Besides the built-ins, a spec may use a program named rf-exp-plugin-* on RF_EXP_PLUGIN_PATH, in
rf-exp/plugins of your configuration folder, or on PATH. It may also give a plugin's path, as use: "./mine".`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			var names []string
			for _, command := range cmd.Commands() {
				names = append(names, command.Name())
			}
			return fmt.Errorf("there is no command %q; %s", args[0], words.Suggest(args[0], names))
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "list",
		Short: "List the plugins that a spec may use",
		Args:  cobra.NoArgs,
		RunE:  listPlugins,
	}, &cobra.Command{
		Use:     "show [KIND] NAME|PATH",
		Short:   "Print a plugin's schema: its fields, their defaults and their docs",
		Example: "  rf-exp plugin show simulation\n  rf-exp plugin show feature normalize\n  rf-exp plugin show ./mine",
		Args:    cobra.RangeArgs(1, 2),
		RunE:    showPlugin,
	}, newPluginCheckCommand(), newPluginNewCommand())
	return cmd
}

// allPlugins lists what a spec may use by name, and warns of programs that are faulty or hidden.
func allPlugins(cmd *cobra.Command, plugins *host.Catalog) []host.Entry {
	entries, faults := plugins.All()
	if faults != nil {
		cmd.PrintErrln(faults)
	}
	return entries
}

func listPlugins(cmd *cobra.Command, _ []string) error {
	plugins, err := catalog(cmd.Context())
	if err != nil {
		return commandError{err}
	}
	table := report.Table{Header: []string{"Kind", "Name", "Summary"}, Text: 3}
	for _, entry := range allPlugins(cmd, plugins) {
		table.Rows = append(table.Rows, []string{string(entry.Kind), entry.Name, entry.Summary})
		if strings.HasPrefix(filepath.Base(entry.Program), host.ProgramPrefix) {
			table.Notes = append(table.Notes, fmt.Sprintf("The %s is %s.", entry, entry.Program))
		}
	}
	fmt.Fprint(cmd.OutOrStdout(), table)
	return nil
}

func showPlugin(cmd *cobra.Command, args []string) error {
	entries, err := namedPlugins(cmd, args)
	for _, entry := range entries {
		fmt.Fprintf(cmd.OutOrStdout(), "// %s: %s.\n\n%s\n", entry, strings.TrimSuffix(entry.Summary, "."), strings.TrimSpace(entry.Schema))
	}
	return err
}

func parseKind(text string) (sdk.Kind, error) {
	var kinds []string
	for _, kind := range sdk.Kinds {
		kinds = append(kinds, string(kind))
	}
	if !slices.Contains(kinds, text) {
		return "", fmt.Errorf("there is no kind %q; %s", text, words.Suggest(text, kinds))
	}
	return sdk.Kind(text), nil
}

// namedPlugins finds the plugins that the arguments [KIND] NAME|PATH mean. As in a spec, a path has a slash;
// but a word that names no plugin may also be a file or folder here.
func namedPlugins(cmd *cobra.Command, args []string) ([]host.Entry, error) {
	plugins, err := catalog(cmd.Context())
	if err != nil {
		return nil, commandError{err}
	}
	name, noun, otherKind := args[len(args)-1], "plugin", func(host.Entry) bool { return false }
	if len(args) == 2 {
		kind, err := parseKind(args[0])
		if err != nil {
			return nil, err
		}
		noun, otherKind = args[0], func(e host.Entry) bool { return e.Kind != kind }
	}
	if !strings.Contains(name, "/") {
		entries := slices.DeleteFunc(allPlugins(cmd, plugins), otherKind)
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name)
		}
		if slices.Contains(names, name) {
			return slices.DeleteFunc(entries, func(e host.Entry) bool { return e.Name != name }), nil
		} else if _, err := os.Stat(name); err != nil {
			return nil, fmt.Errorf("there is no %s named %q; %s", noun, name, words.Suggest(name, names))
		}
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, commandError{err}
	}
	entries, err := plugins.At(path)
	if err != nil {
		return nil, commandError{err}
	}
	if entries = slices.DeleteFunc(entries, otherKind); len(entries) == 0 {
		return nil, fmt.Errorf("%s offers no %s", name, noun)
	}
	return entries, nil
}
