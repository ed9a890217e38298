package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/suite"
)

// A target is the code that a command analyses.
type target struct{ driver.Config }

func (t *target) register(flags *flag.FlagSet) {
	flags.StringVar(&t.Dir, "C", "", "")
	flags.StringVar(&t.Tags, "tags", "", "")
}

// resolve completes the target once its flags are parsed.
func (t *target) resolve(patterns []string) (err error) {
	t.Patterns = patterns
	if len(patterns) == 0 {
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

// analyze runs the driver, and shows its progress on a terminal.
func (c *console) analyze(ctx context.Context, cfg driver.Config) (*driver.Result, error) {
	stop := c.showProgress(&cfg)
	defer stop()
	return driver.Run(ctx, cfg)
}

func (c *console) showProgress(cfg *driver.Config) (stop func()) {
	if !isTerminal(c.stderr) {
		return func() {}
	}
	p := startProgress(c.stderr)
	cfg.Progress = p.update
	return p.stop
}

// gaps says what a run did not see, and returns errIncomplete if that may hide findings.
func (c *console) gaps(dir string, result *driver.Result) error {
	if n := len(result.Truncated); n > 0 {
		first := result.Truncated[0]
		c.notef("summaries were cut at their size limit in %s, first %s (%s)",
			output.Count(n, "function"), first.Name, output.Place(dir, first.Position))
	}
	for _, problem := range result.Problems {
		problem.File = output.Relative(dir, problem.File)
		c.notef("%s", problem)
	}
	if len(result.Problems) > 0 {
		c.notef("the result is incomplete: %s kept code from being analysed", output.Count(len(result.Problems), "problem"))
		return errIncomplete
	}
	return nil
}
