package catalog

import (
	"go/types"
	"path"
	"slices"
)

// IsQuickCommand reports whether a program, given its first argument, only looks something up on the machine.
func IsQuickCommand(program, first string) bool {
	switch path.Base(program) {
	case "getconf", "hostname", "id", "nproc", "uname", "which", "whoami":
		return true
	case "git":
		return slices.Contains([]string{"--version", "version", "config", "rev-parse", "show-ref", "symbolic-ref"}, first)
	}
	return first == "--version"
}

// MayKill reports whether a call to fn, which is nil for a func value of type t, may end a process that it is not given.
func MayKill(fn *types.Func, t types.Type) bool {
	if fn == nil {
		return types.TypeString(t, nil) == "context.CancelFunc"
	}
	return fn.Name() == "Kill" && (pathOf(fn) == "syscall" || pathOf(fn) == "golang.org/x/sys/unix")
}
