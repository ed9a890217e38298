// Package settings reads .resillint.yaml.
package settings

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/resillint/resillint/internal/catalog"
)

// Settings are the contents of a settings file. They are shared, and never modified.
type Settings struct {
	Path string // of the file; "" for the defaults

	Strict          bool
	Enable, Disable []Name
	Limits          Limits
	Catalog         catalog.Catalog // with the team's own entries

	exclude []string // patterns, relative to the file's folder
	content []byte
}

// A Name is a pass or rule as the file spells it. Only the passes know whether it exists.
type Name struct {
	Text string
	Line int
}

// Limits are the thresholds above which rules report.
type Limits struct {
	Attempts     int64 // attempts of all nested retries together
	Slots        int64 // capacity of a channel
	Bytes        int64 // size of a channel's buffer
	RequestBytes int64 // size of a channel's buffer that each request allocates
}

// DefaultLimits apply where no settings file says otherwise.
var DefaultLimits = Limits{Attempts: 6, Slots: 100_000, Bytes: 64 << 20, RequestBytes: 4 << 20}

var defaults = &Settings{Limits: DefaultLimits}

// Excludes reports whether findings in the named file are unwanted.
func (s *Settings) Excludes(file string) bool {
	if len(s.exclude) == 0 {
		return false
	}
	name := s.relative(file)
	return slices.ContainsFunc(s.exclude, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
	})
}

// Digest stands for all that the settings and go.mod mean to the package in dir.
// It does not depend on where the checkout is.
func (s *Settings) Digest(dir string) [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%q %t %s", s.relative(dir), EmbedsDatabase(dir), s.content))
}

// relative returns a path below the file's folder as patterns see it.
func (s *Settings) relative(name string) string {
	rel, _ := filepath.Rel(filepath.Dir(s.Path), name) // "" for the defaults, which have no folder
	return filepath.ToSlash(rel)
}
