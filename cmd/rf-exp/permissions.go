package main

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
)

// addTransmitFlag returns a function that lists the permissions which the command line grants.
func addTransmitFlag(cmd *cobra.Command) func() []string {
	transmit := cmd.Flags().Bool("allow-transmit", false, "let the source send on the air; you answer for having a licence or a shielded bench")
	return func() []string {
		if *transmit {
			return []string{"transmit"}
		}
		return nil
	}
}

// addPluginFlag returns a function that tells whether the command line allows the code at an absolute path.
func addPluginFlag(cmd *cobra.Command) func(path string) bool {
	allowed := cmd.Flags().StringArray("allow-plugin", nil, "run the code that the spec names at `PATH`, or in that folder")
	return func(path string) bool {
		return slices.ContainsFunc(*allowed, func(given string) bool {
			absolute, _ := filepath.Abs(given)
			inside, err := filepath.Rel(absolute, path)
			return err == nil && filepath.IsLocal(inside)
		})
	}
}
