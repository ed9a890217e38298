package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/fix"
	"github.com/resillint/resillint/internal/output"
)

// applyFixes writes the fixes or prints them as a patch, and reports what is left.
func (l *linter) applyFixes(ctx context.Context, result *driver.Result) error {
	fixer := &fix.Fixer{Config: l.Config, Unsafe: l.options.Unsafe, Run: l.analyze, Keep: l.keep}
	plan, err := fixer.Plan(ctx, result)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return fmt.Errorf("nothing was fixed: %w", err)
	}
	if l.diff {
		if err := plan.Diff(l.stdout, l.root()); err != nil {
			return err
		}
		l.describe(plan, "would apply")
		// The code on disk is what the exit code speaks of.
		result.Findings = l.keep(result, finding.NewSources(nil))
		return l.verdict(result)
	}

	if err := plan.Write(); err != nil {
		return fmt.Errorf("nothing was fixed: %w", err)
	}
	for _, f := range plan.Applied {
		l.notef("fixed %s:%d: %s [%s]", output.Relative(l.Dir, f.Start.File), f.Start.Line, f.Fix.Title, f.ID())
	}
	if err := l.print(plan.Left, finding.NewSources(plan.Fixed)); err != nil {
		return err
	}
	l.describe(plan, "applied")
	return l.verdict(plan.Left)
}

func (l *linter) describe(plan *fix.Plan, verb string) {
	for _, d := range plan.Dropped {
		l.notef("not fixed %s:%d: %s [%s]", output.Relative(l.Dir, d.Start.File), d.Start.Line, d.Reason, d.ID())
	}
	line := fmt.Sprintf("%s %s to %s; %s left", verb,
		output.Count(len(plan.Applied), "fix"), output.Count(len(plan.Fixed), "file"), output.Count(len(plan.Left.Findings), "finding"))
	unsafe := 0
	for _, f := range plan.Left.Findings {
		if f.Fix != nil {
			unsafe++
		}
	}
	if unsafe > 0 {
		line += fmt.Sprintf(", %d with a fix under -unsafe", unsafe)
	}
	l.notef("%s", line)
}
