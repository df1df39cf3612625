package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rf-exp.example/rf-exp.git/sdk"
)

// addCompletions teaches the shell what a command and those below it take. It goes by the words that
// their help shows, such as SPEC and DIR, so a new command needs nothing more.
func addCompletions(cmd *cobra.Command) {
	for _, below := range cmd.Commands() {
		addCompletions(below)
	}
	if !cmd.HasSubCommands() && cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = completeArgument
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		word, _ := pflag.UnquoteUsage(flag)
		if word != "" { // A flag that has a completion of its own keeps it.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(completeWords(word)))
		}
	})
}

// completeWords completes a place that takes any of some words' meanings.
func completeWords(words ...string) ([]cobra.Completion, cobra.ShellCompDirective) {
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	switch {
	case has("PATH", "FILE", "INPUT", "PACKAGE"):
		return nil, cobra.ShellCompDirectiveDefault
	case has("SPEC"):
		return []string{"cue", "yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt
	case has("DIR"):
		return nil, cobra.ShellCompDirectiveFilterDirs
	case has("TYPE"):
		return []string{"cf32", "cf64", "ci16", "ci8\tHackRF", "cu8\tRTL-SDR"}, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

func completeArgument(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	words := wordsAfter(cmd.Use, args)
	found, directive := completeWords(words...)
	var names []string
	if slices.Contains(words, "KIND") {
		for _, kind := range sdk.Kinds {
			names = append(names, string(kind))
		}
	}
	// After a KIND that must be given, as in `plugin new`, the name is a new one.
	if slices.Contains(words, "NAME") && strings.Contains(cmd.Use, "[KIND]") {
		names = append(names, pluginNames(cmd, args)...)
	}
	return append(found, slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, typed) })...), directive
}

// wordsAfter gives the words of a usage line, such as "show [KIND] NAME|PATH", that may follow args.
func wordsAfter(use string, args []string) (words []string) {
	line, _, _ := strings.Cut(use, " -")
	for _, place := range strings.Fields(line)[1:] {
		if len(args) > 0 && !strings.Contains(place, "...") {
			if place != "[KIND]" || slices.Contains(sdk.Kinds, sdk.Kind(args[0])) {
				args = args[1:]
			}
			continue
		}
		words = append(words, strings.Split(strings.Trim(place, "[.]"), "|")...)
		if !strings.HasPrefix(place, "[") {
			break
		}
	}
	return words
}

// pluginNames lists the plugins, with their summaries, of the kind in args or else of all kinds.
func pluginNames(cmd *cobra.Command, args []string) (names []cobra.Completion) {
	plugins, _ := catalog(cmd.Context()) // The shell has no place for an error.
	entries, _ := plugins.All()
	for _, entry := range entries {
		if len(args) == 0 || args[0] == string(entry.Kind) {
			names = append(names, cobra.CompletionWithDesc(entry.Name, entry.Summary))
		}
	}
	return names
}
