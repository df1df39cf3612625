package host

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// longestSocketParent leaves room for a socket's own name in the 104 bytes that macOS allows.
const longestSocketParent = 60

// newSocketFolder makes the folder for a starting plugin's socket, which is locked until it is removed.
// It also removes any that a runner left by being killed at that moment.
func newSocketFolder() (folder string, remove func(), err error) {
	const prefix = "rf-exp-s"
	parent := os.TempDir()
	if len(parent) > longestSocketParent {
		parent = "/tmp"
	}
	lock := func(folder string) *flock.Flock { return flock.New(folder, flock.SetFlag(os.O_RDONLY)) }
	// A folder is locked before anything lies in it.
	sockets, _ := filepath.Glob(filepath.Join(parent, prefix+"[0-9]*", "*"))
	for _, socket := range sockets {
		info, err := os.Lstat(socket)
		theirs := lock(filepath.Dir(socket))
		if abandoned, _ := theirs.TryLock(); abandoned && err == nil && info.Mode().Type() == fs.ModeSocket {
			_, _ = os.Remove(socket), os.Remove(filepath.Dir(socket)) // They may be another user's.
		}
		_ = theirs.Close()
	}
	if folder, err = os.MkdirTemp(parent, prefix); err != nil {
		return "", nil, err
	}
	ours := lock(folder)
	_ = ours.Lock() // Where a folder cannot be locked, none is taken for abandoned.
	return folder, func() { _, _ = os.RemoveAll(folder), ours.Close() }, nil
}
