package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// How far the heap may grow between collections, in percent as for GOGC. It
// peaks at the end, while a service's largest package is analysed alone, and
// that is also when the collector has a core to itself.
const (
	whileBusy = 125
	atTheEnd  = 70
)

// firstCollection is the memory in use at which garbage is first collected.
// The ten or so collections before that would free little, since a run starts
// by loading types that it keeps.
const firstCollection = 256 << 20

var collector struct {
	sync.Mutex
	growth  int // 0 until it is first paced
	started bool
}

// paceCollector sets the growth of the heap, unless the user has.
func paceCollector(growth int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	collector.Lock()
	defer collector.Unlock()
	switch {
	case collector.started:
		debug.SetGCPercent(growth)
	case collector.growth == 0:
		debug.SetGCPercent(-1)
		runtime.AddCleanup(new(*byte), startCollector, debug.SetMemoryLimit(firstCollection))
	}
	collector.growth = growth
}

// startCollector runs after the first collection.
func startCollector(limit int64) {
	collector.Lock()
	defer collector.Unlock()
	collector.started = true
	debug.SetGCPercent(collector.growth)
	debug.SetMemoryLimit(limit)
}
