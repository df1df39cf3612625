package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
)

func init() { commands = append(commands, newVerifyCommand) }

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify DIR|PACKAGE",
		Short: "Check results by running their study again",
		Long: `Verify checks the data against its hashes, scores the stored models, runs the study again from an empty cache,
and compares. On the same kernel path it demands the same bytes; on another it uses tolerances, and says so.
A mismatch gives exit status 1, and names the figure or the file.`,
		Example: "  rf-exp verify results/joint --quick\n  rf-exp verify joint.tar.gz --data GlobecomPOWDER",
		Args:    cobra.ExactArgs(1),
	}
	v := execute.Verification{Allowed: addPluginFlag(cmd)}
	cmd.Flags().StringVar(&v.Data, "data", "", "the `DIR` that holds the recordings")
	cmd.Flags().BoolVar(&v.Quick, "quick", false, "only score the stored models; train none")
	cmd.Flags().IntVar(&v.Jobs, "jobs", 1, "train up to `N` sweep points or trials at once")
	cmd.RunE = withRunner(func(cmd *cobra.Command, runner *execute.Runner, args []string) error {
		v.Target = args[0]
		verdict, err := runner.Verify(cmd.Context(), v)
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), verdict)
		}
		return err
	})
	return cmd
}
