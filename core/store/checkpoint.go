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
	// Inputs are the files that the entry is computed from. Nothing is committed once one has changed.
	Inputs []Stamps
	dir    string
	lock   *flock.Flock
	// hashes holds those of the last commit's files, which never change.
	hashes map[string]string
}

type index struct {
	State json.RawMessage   `json:"state"`
	Files map[string]string `json:"files"` // SHA-256 by name
	Check string            `json:"check"`
}

// OpenCheckpoint opens the entry for a key. If another run has it, it calls onWait and waits.
func (c *Cache) OpenCheckpoint(ctx context.Context, key string, onWait func()) (*Checkpoint, error) {
	dir := filepath.Join(c.dir, runsFolder, key)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	_ = os.Chtimes(dir, time.Time{}, time.Now()) // It only tells `cache` that the entry is in use.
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

// State fills state from the last commit, without reading its files. It reports false if there is no
// commit, or a damaged one.
func (c *Checkpoint) State(state any) bool {
	var stored index
	if ReadJSON(c.Path(indexFile), &stored) != nil || stored.Check != Digest(stored.State, stored.Files) {
		return false
	}
	c.hashes = stored.Files
	return json.Unmarshal(stored.State, state) == nil
}

// Restore is State, and also reports false if any of the commit's files is damaged.
func (c *Checkpoint) Restore(state any) bool {
	sound := c.State(state)
	for name, want := range c.hashes {
		got, err := HashFile(context.Background(), c.Path(name))
		sound = sound && err == nil && got == want
	}
	if !sound {
		c.hashes = nil
	}
	return sound
}

// Hash is the SHA-256 of a file of the last commit.
func (c *Checkpoint) Hash(name string) string { return c.hashes[name] }

// Commit records state and the named files, and removes all other files. A file must be complete, and
// must not be written again while a commit names it.
func (c *Checkpoint) Commit(state any, files ...string) (err error) {
	for _, stamps := range c.Inputs {
		if err := stamps.Check(); err != nil {
			return err
		}
	}
	stored := index{State: JSON(state), Files: map[string]string{}}
	for _, name := range files {
		if stored.Files[name] = c.hashes[name]; stored.Files[name] != "" {
			continue
		}
		if stored.Files[name], err = HashFile(context.Background(), c.Path(name)); err != nil {
			return err
		}
	}
	stored.Check = Digest(stored.State, stored.Files)
	if err := WriteFile(c.Path(indexFile), JSON(stored)); err != nil {
		return err
	}
	c.hashes = stored.Files
	entries, err := os.ReadDir(c.dir)
	for _, entry := range entries {
		if name := entry.Name(); name != indexFile && name != lockFile && !slices.Contains(files, name) {
			err = errors.Join(err, os.Remove(c.Path(name)))
		}
	}
	return err
}
