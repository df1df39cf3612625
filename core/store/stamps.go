package store

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// stamp changes whenever a file does.
type stamp struct {
	Device, Inode uint64
	Size, Changed int64
}

func stampOf(info unix.Stat_t) stamp {
	return stamp{uint64(info.Dev), info.Ino, info.Size, info.Ctim.Nano()} //nolint:unconvert // Dev is narrower on macOS.
}

// stampAt gives the zero stamp for a file that is not there.
func stampAt(path string) stamp {
	var info unix.Stat_t
	_ = unix.Stat(path, &info)
	return stampOf(info)
}

// Stamps remembers how files stood, by their paths.
type Stamps map[string]stamp

// Take notes how the files stand now.
func (s Stamps) Take(paths ...string) {
	for _, path := range paths {
		s[path] = stampAt(path)
	}
}

// Check names a file that has changed since.
func (s Stamps) Check() error {
	for path, was := range s {
		if stampAt(path) != was {
			return fmt.Errorf("%s changed while it was in use; run again once it has settled", path)
		}
	}
	return nil
}
