package main

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
)

func init() { commands = append(commands, newPackCommand) }

func newPackCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack DIR",
		Short: "Write results as a package that others can verify",
		Long: `Pack writes DIR.tar.gz, with the spec, the results, the report, the models, any code of yours that the spec
names, the hashes of the data and the versions of the plugins. It holds no absolute path, user name, host name or
time, so the same study packs to the same bytes.`,
		Example: "  rf-exp pack results/joint",
		Args:    cobra.ExactArgs(1),
	}
	recordings := cmd.Flags().Bool("recordings", false, "include the recordings; you answer for the right to share them")
	out := cmd.Flags().String("out", "", "write `FILE` in place of DIR.tar.gz")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir, err := filepath.Abs(args[0])
		file := cmp.Or(*out, asTyped(dir+".tar.gz", args))
		if err = cmp.Or(err, execute.Pack(cmd.Context(), args[0], file, *recordings)); err != nil {
			return commandError{err}
		}
		cmd.PrintErrln("Wrote", file)
		return nil
	}
	return cmd
}
