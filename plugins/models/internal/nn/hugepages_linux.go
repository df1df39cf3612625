package nn

import "golang.org/x/sys/unix"

// preferHugePages asks for 2 MiB pages under a large new array, whose rows often lie pages apart.
// Go aligns such arrays to a page.
func preferHugePages(memory []byte) {
	if len(memory) >= 4<<20 {
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // It is only advice.
	}
}
