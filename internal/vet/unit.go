package vet

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"
)

// A unit is a package as the go command describes it in a .cfg file.
type unit struct {
	unitchecker.Config
	file string
}

func readUnit(file string) (*unit, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	u := &unit{file: file}
	return u, json.Unmarshal(content, &u.Config)
}

// dropTests leaves out the unit's test files, which are often as large as the
// rest. Only tests import a package that is built with them, so it then passes on nothing.
func (u *unit) dropTests() error {
	all := len(u.GoFiles)
	u.GoFiles = slices.DeleteFunc(u.GoFiles, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	if len(u.GoFiles) == all && !u.importsTested() {
		return nil
	}
	if u.VetxOnly {
		u.GoFiles = nil
	}
	// The go command caches the findings only if there is an output.
	if err := os.WriteFile(u.VetxOutput, nil, 0o666); err != nil {
		return err
	}
	u.VetxOutput, u.file = "", strings.TrimSuffix(u.file, ".cfg")+".untested.cfg"
	content, err := json.Marshal(u.Config)
	if err != nil {
		return err
	}
	return os.WriteFile(u.file, content, 0o666)
}

// importsTested reports whether an import has passed on nothing.
func (u *unit) importsTested() bool {
	for _, output := range u.PackageVetx {
		if info, err := os.Stat(output); err == nil && info.Size() == 0 {
			return true
		}
	}
	return false
}

// size returns the bytes of source in the unit.
func (u *unit) size() (size uint64) {
	for _, name := range u.GoFiles {
		if info, err := os.Stat(name); err == nil {
			size += uint64(info.Size())
		}
	}
	return size
}
