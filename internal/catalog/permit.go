package catalog

import (
	"go/types"
	"strings"
)

// An Atomic is an operation on the number or flag that a call's first operand points to.
type Atomic string

const (
	AtomicAdd            Atomic = "Add"
	AtomicLoad           Atomic = "Load"
	AtomicStore          Atomic = "Store"
	AtomicSwap           Atomic = "Swap"
	AtomicCompareAndSwap Atomic = "CompareAndSwap"
	AtomicIncrement      Atomic = "Inc"
	AtomicDecrement      Atomic = "Dec"
)

// AtomicOf returns the operation that fn, which may be nil, performs, or "".
func AtomicOf(fn *types.Func) Atomic {
	if path := pathOf(fn); path != "sync/atomic" && path != "go.uber.org/atomic" {
		return ""
	}
	for _, op := range []Atomic{AtomicAdd, AtomicLoad, AtomicStore, AtomicSwap, AtomicCompareAndSwap, AtomicIncrement, AtomicDecrement} {
		if strings.HasPrefix(fn.Name(), string(op)) {
			return op
		}
	}
	return ""
}

// Locks reports whether fn, which may be nil, locks a mutex.
func Locks(fn *types.Func) bool { return pathOf(fn) == "sync" && fn.Name() == "Lock" }

// Counts reports whether fn, which may be nil, adds to a wait group.
func Counts(fn *types.Func) bool {
	return pathOf(fn) == "sync" && fn.FullName() == "(*sync.WaitGroup).Add"
}

// Parks reports whether fn, which may be nil, waits on a condition variable.
func Parks(fn *types.Func) bool { return pathOf(fn) == "sync" && fn.FullName() == "(*sync.Cond).Wait" }

// Wakes reports whether fn, which may be nil, wakes those who wait on a condition variable.
func Wakes(fn *types.Func) bool {
	return pathOf(fn) == "sync" && (fn.Name() == "Signal" || fn.Name() == "Broadcast")
}

// Harmless reports whether fn, which may be nil, is a library function that
// does not panic in practice and calls no code of its user's.
func Harmless(fn *types.Func) bool {
	switch pathOf(fn) {
	case "bytes", "cmp", "context", "errors", "expvar", "fmt", "io/fs", "log", "log/slog", "maps", "math",
		"math/rand", "math/rand/v2", "os", "path", "path/filepath", "runtime", "slices", "strconv", "strings",
		"sync", "sync/atomic", "syscall", "time", "unicode/utf8",
		"github.com/prometheus/client_golang/prometheus", "github.com/rs/zerolog", "github.com/sirupsen/logrus",
		"go.opentelemetry.io/otel/trace", "go.uber.org/atomic", "go.uber.org/zap":
		return true
	}
	return false
}

func pathOf(fn *types.Func) string {
	if fn == nil || fn.Pkg() == nil {
		return ""
	}
	return fn.Pkg().Path()
}
