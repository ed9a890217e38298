package cli

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/suite"
)

// A target is the code that a command analyses.
type target struct {
	driver.Config
	verbose bool // cut no list short
}

func (t *target) register(flags *flag.FlagSet) {
	flags.StringVar(&t.Dir, "C", "", "")
	flags.StringVar(&t.Tags, "tags", "", "")
	flags.BoolVar(&t.verbose, "v", false, "")
}

// resolve completes the target once its flags are parsed.
func (t *target) resolve(patterns []string) (err error) {
	if t.Patterns = patterns; len(patterns) == 0 {
		t.Patterns = []string{"./..."}
	}
	t.CacheDir = cacheDir()
	if t.Dir, err = filepath.Abs(t.Dir); err != nil {
		return err
	}
	if info, err := os.Stat(t.Dir); err != nil {
		return fmt.Errorf("-C %s: %w", t.Dir, errors.Unwrap(err))
	} else if !info.IsDir() {
		return fmt.Errorf("-C %s: not a directory", t.Dir)
	}
	return suite.CheckSettings(t.Dir)
}

// cacheDir returns the folder of the cache, or "" for none.
func cacheDir() string {
	switch dir := os.Getenv("RESILLINT_CACHE"); dir {
	case "off":
		return ""
	case "":
		if dir, err := os.UserCacheDir(); err == nil {
			return filepath.Join(dir, "resillint")
		}
		return ""
	default:
		return dir
	}
}

// path interprets a file name from the command line, after -C as the go command does.
func (t *target) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(t.Dir, name)
}

// root returns the top of the repository, or outside one the target's folder.
func (t *target) root() string {
	for dir := t.Dir; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return t.Dir
		}
	}
}
