package heap

import (
	"math"
	"runtime/debug"
	"syscall"
)

// The runtime asks for no huge pages. But a request made for an allocation stays
// with its addresses once it is freed, and takes no memory until they are used.
func requestHugePages() {
	const size = min(2<<30, math.MaxInt/8)
	// Where the kernel would refuse that much, the runtime would crash.
	probe, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil || syscall.Munmap(probe) != nil {
		return
	}
	_ = syscall.Madvise(make([]byte, size-size/8), syscall.MADV_HUGEPAGE)
	debug.FreeOSMemory()
}
