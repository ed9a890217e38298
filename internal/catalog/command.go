package catalog

import (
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
