package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

const (
	// firstCollection is the memory in use at which garbage is first collected.
	firstCollection = 256 << 20
	// growth stands in for GOGC. The heap peaks while a service's largest
	// package is analysed alone, when the collector has a core to itself.
	growth = 75
)

// delayCollection spares the process its first ten or so collections. They
// would free little, since a run starts by loading types that it keeps.
var delayCollection = sync.OnceFunc(func() {
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(-1)
	if os.Getenv("GOGC") == "" {
		percent = growth
	}
	debug.SetMemoryLimit(min(limit, firstCollection))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
})
