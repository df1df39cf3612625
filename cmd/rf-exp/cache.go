package main

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/store"
)

func init() { commands = append(commands, newCacheCommand) }

func newCacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Show the disk space that the cache takes, or free it",
		Long: `The cache holds checkpoints and file hashes, which can all be made again. Results, models and recordings
lie in output folders, and this command never removes them. RF_EXP_CACHE moves the cache.`,
		Example: "  rf-exp cache\n  rf-exp cache clean --unused-days 30",
		Args:    cobra.NoArgs,
		RunE:    showEntries("The cache in %s", (*store.Cache).Entries),
	}
	list := &cobra.Command{Use: "list", Short: "Show the disk space that the cache takes", Args: cobra.NoArgs, RunE: cmd.RunE}
	clean := &cobra.Command{Use: "clean", Short: "Free the cache; an unfinished study then starts again", Args: cobra.NoArgs}
	days := clean.Flags().Uint16("unused-days", 0, "keep what was used in the last `N` days")
	clean.RunE = showEntries("Removed from %s", func(cache *store.Cache) ([]store.Entry, error) {
		return cache.Clean(time.Now().AddDate(0, 0, -int(*days)))
	})
	cmd.AddCommand(list, clean)
	return cmd
}

// showEntries makes an action that prints the entries which work gives, under a caption with the cache's path.
func showEntries(caption string, work func(*store.Cache) ([]store.Entry, error)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		cache, err := store.OpenCache()
		if err != nil {
			return commandError{err}
		}
		entries, err := work(cache)
		if err != nil {
			return commandError{err}
		}
		fmt.Fprint(cmd.OutOrStdout(), entriesByAge(fmt.Sprintf(caption, cache.Dir()), entries))
		return nil
	}
}

func entriesByAge(caption string, entries []store.Entry) report.Table {
	const day, ever = 24 * time.Hour, time.Duration(1<<63 - 1)
	row := func(name string, from, to time.Duration) []string {
		var checkpoints, bytes int64
		for _, entry := range entries {
			if age := max(0, time.Since(entry.Used)); age >= from && age < to {
				if bytes += entry.Bytes; entry.Checkpoint {
					checkpoints++
				}
			}
		}
		return []string{name, humanize.Comma(checkpoints), humanize.Bytes(uint64(bytes))}
	}
	return report.Table{
		Caption: caption, Header: []string{"Last used", "Checkpoints", "Size"}, Text: 1, Footer: row("All", 0, ever),
		Rows: [][]string{row("within a day", 0, day), row("within 30 days", day, 30*day), row("earlier", 30*day, ever)},
	}
}
