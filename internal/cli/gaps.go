package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/output"
)

// gaps says what a run did not see, and returns errIncomplete if some code was not analysed at all.
func (c *console) gaps(t *target, result *driver.Result) error {
	c.noteTruncated(t, result.Truncated)
	for _, problem := range result.Problems {
		problem.File = output.Relative(t.Dir, problem.File)
		c.notef("%s\n%s", problem, t.advice(problem))
	}
	if len(result.Problems) == 0 {
		return nil
	}
	c.notef("the result is incomplete: %s kept code from being analysed", output.Count(len(result.Problems), "problem"))
	return errIncomplete
}

// noteTruncated tells of the functions in which the analysis met a bound. Most services have some, so they are listed only on request.
func (c *console) noteTruncated(t *target, functions []driver.Function) {
	if len(functions) == 0 {
		return
	}
	note := output.Count(len(functions), "function") + " could be followed only in part, for size or depth, so bugs there may be missed"
	if !t.verbose {
		c.notef("%s; -v lists them", note)
		return
	}
	lines := []string{note + ":"}
	for _, fn := range functions {
		if fn.Line == 0 {
			lines = append(lines, fn.Package+": its package variables")
		} else {
			lines = append(lines, output.Place(t.Dir, fn.Position)+": "+fn.Name)
		}
	}
	c.notef("%s", strings.Join(lines, "\n"))
}

// advice returns what to try if a problem is with a pattern that the user gave, or "".
// The go command's own words for these mistakes do not help a newcomer.
func (t *target) advice(problem driver.Problem) string {
	pattern := problem.Package
	if !slices.Contains(t.Patterns, pattern) {
		return ""
	}
	switch {
	case strings.Contains(problem.Message, "does not contain modules listed in go.work"):
		return `to check every module of the workspace, name the pattern "work"`
	case strings.Contains(problem.Message, "does not contain main module"):
		return "run resillint in the folder of a go.mod, or name that folder with -C"
	case !strings.Contains(problem.Message, "is not in std"):
		return ""
	}
	if _, err := os.Stat(t.path(strings.TrimSuffix(pattern, "/..."))); err == nil {
		return "to name the folder, write ./" + pattern
	}
	if pattern == t.Patterns[0] && !strings.Contains(pattern, "/") {
		return "the commands are explain, map and gopls, and come before flags; checking needs none"
	}
	return ""
}
