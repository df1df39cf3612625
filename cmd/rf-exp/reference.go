package main

import (
	"context"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/reference"
	"rf-exp.example/rf-exp.git/core/store"
)

//go:generate go run . write-reference ../../docs/reference.md

func init() { commands = append(commands, newReferenceCommand) }

// newReferenceCommand serves `go generate`. It is here because only this program knows the built-ins.
func newReferenceCommand() *cobra.Command {
	return &cobra.Command{
		Use: "write-reference FILE", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			schemas, err := builtInReference(cmd.Context())
			if err != nil {
				return err
			}
			return store.WriteFile(args[0], schemas.Markdown())
		},
	}
}

func builtInReference(ctx context.Context) (*reference.Reference, error) {
	plugins, err := catalog(ctx)
	if err != nil {
		return nil, err
	}
	return reference.New(plugins.BuiltIn())
}
