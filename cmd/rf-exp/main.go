// Command rf-exp runs machine-learning experiments on radio signals.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

// The exit statuses.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() {
	if len(os.Args) > 1 && os.Args[1] == serveArgument {
		sdk.Serve(builtins...)
		return
	}
	os.Exit(run())
}

func run() int {
	debug.SetGCPercent(400) // The runner's heap is small, and checking specs makes much garbage.
	ctx, interrupt := context.WithCancel(context.Background())
	defer interrupt()
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		interrupt()
		<-signals // A second Ctrl-C ends at once; the plugins follow by their lifeline.
		os.Exit(exitInterrupted)
	}()

	command, err := newRootCommand().ExecuteContextC(ctx)
	failure, ran := errors.AsType[commandError](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "rf-exp: interrupted"+command.Annotations[afterInterrupt])
		return exitInterrupted
	case !ran:
		fmt.Fprintf(os.Stderr, "rf-exp: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
		return exitUsage
	}
	fmt.Fprintln(os.Stderr, "rf-exp:", err)
	if _, ok := errors.AsType[*spec.Error](failure.error); ok {
		return exitUsage
	}
	return exitFailed
}

// afterInterrupt is the annotation that holds the end of a command's message on Ctrl-C.
const afterInterrupt = "after-interrupt"

// commandError comes from a command's work. Any other error is about how the command was typed.
type commandError struct{ error }

// commands makes each command. Each file adds its own.
var commands []func() *cobra.Command

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "rf-exp",
		Short: "Machine-learning experiments on radio signals",
		Long: `rf-exp runs the experiment that a CUE, YAML or JSON spec describes, and prints its result tables.

Exit status: 0 done, 1 failed, 2 bad usage or spec, 130 interrupted.`,
		Example:       "  rf-exp run experiments/joint.cue",
		Version:       execute.Build().Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	addCompletions(root)
	return root
}
