package host

import (
	"os"

	"golang.org/x/sys/unix"
)

// namelessFile returns a file that lives in memory, until the last process that holds it ends.
func namelessFile() (*os.File, error) {
	fd, err := unix.MemfdCreate("rf-exp", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "shared memory"), nil
}
