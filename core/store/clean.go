package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// The folders of a cache.
const (
	runsFolder   = "runs"
	hashesFolder = "hashes"
)

// entryName matches what the cache has made. Whatever else lies there is the user's.
var entryName = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Entry is a checkpoint or a remembered hash.
type Entry struct {
	Path       string
	Checkpoint bool
	Bytes      int64
	// Used is when a command last opened a checkpoint, or wrote a hash.
	Used time.Time
}

// Entries lists all that the cache holds.
func (c *Cache) Entries() ([]Entry, error) {
	var entries []Entry
	for _, folder := range []string{runsFolder, hashesFolder} {
		found, err := os.ReadDir(filepath.Join(c.dir, folder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, item := range found {
			entry := Entry{Path: filepath.Join(c.dir, folder, item.Name()), Checkpoint: folder == runsFolder}
			if entryName.MatchString(item.Name()) && !exists(filepath.Join(entry.Path, ResultsFile)) {
				entries = append(entries, entry.measured())
			}
		}
	}
	return entries, nil
}

func (e Entry) measured() Entry {
	_ = filepath.Walk(e.Path, func(_ string, info fs.FileInfo, err error) error { // A running study may remove files meanwhile.
		if err == nil && info.ModTime().After(e.Used) {
			e.Used = info.ModTime()
		}
		if err == nil && !info.IsDir() {
			e.Bytes += info.Size()
		}
		return nil
	})
	return e
}

// Clean removes the entries last used before a time, and returns them. It refuses while a study is running.
func (c *Cache) Clean(before time.Time) ([]Entry, error) {
	if err := c.use.Unlock(); err != nil {
		return nil, err
	}
	if alone, err := c.use.TryLock(); !alone {
		return nil, errors.Join(fmt.Errorf("a study is using %s; clean it when that has ended", c.dir), err)
	}
	entries, err := c.Entries()
	var removed []Entry
	for _, entry := range entries {
		if entry.Used.Before(before) {
			removed, err = append(removed, entry), errors.Join(err, os.RemoveAll(entry.Path))
		}
	}
	return removed, err
}
