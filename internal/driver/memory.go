package driver

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// firstCollection is the memory in use at which garbage is first collected.
const firstCollection = 256 << 20

// delayCollection spares the process its first ten or so collections. They
// would free little, since a run starts by loading types that it keeps.
var delayCollection = sync.OnceFunc(func() {
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, firstCollection))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
})
