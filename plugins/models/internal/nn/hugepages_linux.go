package nn

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// adviseHugePages asks for 2 MiB pages under values, whose start must be that of a page.
func adviseHugePages(values []float32) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // Only speed depends on it.
}
