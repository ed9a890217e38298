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

// noteTruncated names the functions in which the analysis met one of its size limits.
func (c *console) noteTruncated(t *target, functions []driver.Function) {
	const few = 3
	var lines []string
	for i, fn := range functions {
		if i == few && len(functions) > 2*few && !t.verbose {
			lines = append(lines, output.More(len(functions)-few))
			break
		}
		lines = append(lines, output.Place(t.Dir, fn.Position)+": "+fn.Name)
	}
	if len(lines) > 0 {
		c.notef("bugs may be missed in or through %s too large to follow in full:\n%s", output.Count(len(functions), "function"), strings.Join(lines, "\n"))
	}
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
