package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"
)

// Cache is the folder of checkpoints and remembered file hashes. All of it can be made again.
type Cache struct {
	dir      string
	programs sync.Map // SHA-256 by path
	// use is shared by every process that has the cache open, until it ends.
	use *flock.Flock
}

// CacheVariable is the environment variable that moves the cache.
const CacheVariable = "RF_EXP_CACHE"

// OpenCache returns the cache at RF_EXP_CACHE, or else in the user's cache folder.
func OpenCache() (*Cache, error) {
	dir := os.Getenv(CacheVariable)
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("finding the cache: %w; set RF_EXP_CACHE to a folder", err)
		}
		dir = filepath.Join(user, "rf-exp")
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return nil, fmt.Errorf("making the cache: %w; set RF_EXP_CACHE to a folder that you can write to", err)
	}
	c := &Cache{dir: dir, use: flock.New(filepath.Join(dir, lockFile))}
	_ = c.use.RLock() // Where a file system has no locks, opening a checkpoint says so.
	return c, nil
}

// Dir is the cache's absolute path.
func (c *Cache) Dir() string { return c.dir }

const worthRemembering = 256 << 10

// settled is how old a file's last change must be for a later one to get another time stamp.
const settled = 2 * time.Second

// HashFile returns a file's SHA-256, which it remembers by the file's size, inode and change time.
func (c *Cache) HashFile(ctx context.Context, path string) (string, error) {
	var info unix.Stat_t
	if err := unix.Stat(path, &info); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	compute := func() (string, error) { return HashFile(ctx, path) }
	if time.Since(time.Unix(info.Ctim.Unix())) < settled {
		return compute()
	}
	return c.Remember(Digest(stampOf(info)), info.Size, compute)
}

// Remember returns the hash that compute gave for a key before, or else computes and stores it. A hash of
// few bytes is quicker to compute than to store.
func (c *Cache) Remember(key string, bytes int64, compute func() (string, error)) (string, error) {
	if bytes < worthRemembering {
		return compute()
	}
	memo := filepath.Join(c.dir, hashesFolder, key)
	// The second line is a hash of the first, so that a damaged memo is never trusted.
	var hash, check string
	if text, err := os.ReadFile(memo); err == nil {
		if _, err := fmt.Sscan(string(text), &hash, &check); err == nil && check == Digest(hash) {
			return hash, nil
		}
	}
	hash, err := compute()
	if err != nil {
		return "", err
	}
	return hash, WriteFile(memo, fmt.Appendln(nil, hash+"\n"+Digest(hash)))
}

// HashProgram is HashFile for a program in use, which keeps the hash that it had when first asked.
func (c *Cache) HashProgram(ctx context.Context, path string) (string, error) {
	if hash, ok := c.programs.Load(path); ok {
		return hash.(string), nil
	}
	hash, err := c.HashFile(ctx, path)
	if err == nil {
		c.programs.Store(path, hash)
	}
	return hash, err
}
