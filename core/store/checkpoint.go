package store

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const (
	indexFile = "checkpoint.json"
	lockFile  = "lock"
)

// Checkpoint is the cache entry of one training run: a small state, and the files that it names.
// A commit replaces all of it at once. Only one process has an entry open at a time.
type Checkpoint struct {
	dir  string
	lock *flock.Flock
}

type index struct {
	State json.RawMessage   `json:"state"`
	Files map[string]string `json:"files"` // SHA-256 by name
	Check string            `json:"check"`
}

// OpenCheckpoint opens the entry for a key. If another run has it, it calls onWait and waits.
func (c *Cache) OpenCheckpoint(ctx context.Context, key string, onWait func()) (*Checkpoint, error) {
	dir := filepath.Join(c.dir, "runs", key)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		onWait()
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	return &Checkpoint{dir: dir, lock: lock}, err
}

// Close lets other runs at the entry.
func (c *Checkpoint) Close() error { return c.lock.Unlock() }

// Key is the key that the entry was opened with.
func (c *Checkpoint) Key() string { return filepath.Base(c.dir) }

// Path is where the entry's file of that name lies.
func (c *Checkpoint) Path(name string) string { return filepath.Join(c.dir, name) }

// Restore fills state from the last commit. It reports false if there is none, or if any of it is damaged.
func (c *Checkpoint) Restore(state any) bool {
	var stored index
	if ReadJSON(c.Path(indexFile), &stored) != nil || stored.Check != Digest(stored.State, stored.Files) {
		return false
	}
	for name, want := range stored.Files {
		if got, err := HashFile(context.Background(), c.Path(name)); err != nil || got != want {
			return false
		}
	}
	return json.Unmarshal(stored.State, state) == nil
}

// Commit records state and the named files, which must be complete, and removes all other files.
func (c *Checkpoint) Commit(state any, files ...string) (err error) {
	stored := index{State: JSON(state), Files: map[string]string{}}
	for _, name := range files {
		if stored.Files[name], err = HashFile(context.Background(), c.Path(name)); err != nil {
			return err
		}
	}
	stored.Check = Digest(stored.State, stored.Files)
	if err := WriteFile(c.Path(indexFile), JSON(stored)); err != nil {
		return err
	}
	entries, err := os.ReadDir(c.dir)
	for _, entry := range entries {
		if name := entry.Name(); name != indexFile && name != lockFile && !slices.Contains(files, name) {
			err = errors.Join(err, os.Remove(c.Path(name)))
		}
	}
	return err
}
