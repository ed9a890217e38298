// Package heap tunes the heap and its collector for a short batch run.
package heap

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// UseHugePages has the first part of the heap backed by huge pages, which most
// Linux systems give only on request. Types, SSA and summaries are webs of
// small objects, so much of a run is otherwise spent translating addresses.
// It takes a few milliseconds, and is called before Pace.
var UseHugePages = sync.OnceFunc(requestHugePages)

var collector struct {
	sync.Mutex
	growth  int // 0 until it is first paced
	started bool
}

// Pace lets the heap grow by growth percent between collections, as GOGC does.
// The first call also puts off collecting until first bytes are in use: a run
// starts by loading types that it keeps, so earlier collections free little.
// Pace does nothing if the user has set GOGC or GOMEMLIMIT.
func Pace(first uint64, growth int) {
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
		go startCollector(first)
	}
	collector.growth = growth
}

// startCollector waits for the heap to reach size.
func startCollector(size uint64) {
	used := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for metrics.Read(used); used[0].Value.Uint64() < size; metrics.Read(used) {
		time.Sleep(10 * time.Millisecond)
	}
	collector.Lock()
	defer collector.Unlock()
	collector.started = true
	debug.SetGCPercent(collector.growth)
}
