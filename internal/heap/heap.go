// Package heap tunes the heap and its collector for a short batch run.
// It leaves the collector alone if the user has set GOGC or GOMEMLIMIT.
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

var pace struct {
	sync.Mutex
	floor   uint64
	growth  int
	percent int // as last given to the runtime
}

// Pace lets the heap grow by growth percent between collections, as GOGC does.
func Pace(growth int) {
	pace.Lock()
	defer pace.Unlock()
	pace.growth = growth
	startSteering()
}

// Expect puts off collecting whenever less than size bytes are in use. A run that
// will need that much anyway gains nothing by keeping its heap smaller until then.
func Expect(size uint64) {
	pace.Lock()
	defer pace.Unlock()
	pace.floor = max(pace.floor, size)
}

// The runtime knows only of growth, so each collection calls for a new percentage.
var startSteering = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for ; ; time.Sleep(10 * time.Millisecond) {
			metrics.Read(live)
			steer(live[0].Value.Uint64())
		}
	}()
})

func steer(live uint64) {
	pace.Lock()
	defer pace.Unlock()
	if next := percent(live, pace.floor, pace.growth); next != pace.percent {
		pace.percent = next
		debug.SetGCPercent(next)
	}
}

// percent returns the GOGC that lets a live heap reach floor, and grow by at least growth percent.
func percent(live, floor uint64, growth int) int {
	const smallest = 4 << 20 // the runtime takes any heap to be at least this large
	return max(growth, int(100*floor/max(live, smallest))-100)
}
