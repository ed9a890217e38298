package settings

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/resillint/resillint/internal/catalog"
)

// EmbedsDatabase reports whether the go.mod of the package in dir requires
// the driver of an embedded database, and of no other.
func EmbedsDatabase(dir string) bool {
	for ; ; dir = filepath.Dir(dir) {
		if mod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return catalog.EmbedsDatabase(func(module string) bool { return bytes.Contains(mod, []byte(module)) })
		}
		if dir == filepath.Dir(dir) {
			return false
		}
	}
}
