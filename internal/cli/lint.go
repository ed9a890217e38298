package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/suite"
)

// A linter is one run of the main command.
type linter struct {
	*console
	target
	gates

	options            rule.Options
	format             format
	fix, diff, version bool
}

func (c *console) lint(ctx context.Context, args []string) error {
	l := &linter{console: c, options: rule.Options{AcrossFiles: true, OmitRelated: true}}
	patterns, err := c.parse(l.flags(), args)
	if err != nil {
		return err
	}
	if l.version {
		return c.printVersion()
	}
	if err := cmp.Or(l.checkFlags(), suite.Check(l.options), l.resolve(patterns)); err != nil {
		return err
	}
	l.Tests, l.Analyzers = l.options.Tests, suite.Analyzers(l.options)
	l.Salt = fmt.Sprint(l.options.Strict, l.options.Enable, l.options.Disable)
	return l.run(ctx)
}

// flags defines the flags that usage describes.
func (l *linter) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("resillint", flag.ContinueOnError)
	l.target.register(flags)
	l.gates.register(flags)
	l.options.Register(flags)
	l.format.register(flags)
	flags.BoolVar(&l.fix, "fix", false, "")
	flags.BoolVar(&l.diff, "diff", false, "")
	flags.BoolVar(&l.version, "version", false, "")
	return flags
}

func (l *linter) checkFlags() error {
	if err := l.format.resolve("text", "json", "sarif", "github"); err != nil {
		return err
	}
	switch {
	case l.diff && l.format.name != "text":
		return fmt.Errorf("-diff prints a patch, so it cannot print %s too", l.format.name)
	case l.newBaseline != "" && (l.fix || l.diff || l.revision != "" || l.baseline != "" || l.format.name != "text"):
		return errors.New("-write-baseline lists every finding, and does not go with -fix, -diff, -format, -baseline or -new-from-rev")
	}
	return nil
}

func (l *linter) run(ctx context.Context) error {
	if err := l.openGates(ctx); err != nil {
		return err
	}
	result, err := l.analyze(ctx, l.Config)
	if err != nil {
		return err
	}
	if l.newBaseline != "" {
		return l.writeBaseline(result)
	}
	if err := l.analyzeMergeBase(ctx, result); err != nil {
		return err
	}
	if l.fix || l.diff {
		return l.applyFixes(ctx, result)
	}
	sources, all := finding.NewSources(nil), len(result.Findings)
	result.Findings = l.keep(result, sources)
	if old := all - len(result.Findings); old > 0 {
		l.notef("%s not shown", output.Count(old, "old finding"))
	}
	if err := l.print(result, sources); err != nil {
		return err
	}
	return l.verdict(result)
}

func (l *linter) print(result *driver.Result, sources *finding.Sources) error {
	report := &output.Report{
		Findings: result.Findings,
		Problems: result.Problems,
		Sources:  sources,
		Dir:      l.Dir,
		Root:     l.root(),
		Unsafe:   l.options.Unsafe,
		Full:     l.verbose,
	}
	switch screen, terminal := screenOf(l.stdout); {
	case l.format.name == "json":
		return report.JSON(l.stdout)
	case l.format.name == "sarif":
		return report.SARIF(l.stdout, release(), suite.Page)
	case l.format.name == "github":
		return report.GitHub(l.stdout)
	case terminal:
		return report.Terminal(l.stdout, screen)
	default:
		return report.Text(l.stdout)
	}
}

// verdict returns the error that gives a result its exit code.
func (l *linter) verdict(result *driver.Result) error {
	if err := l.gaps(&l.target, result); err != nil || len(result.Findings) == 0 {
		return err
	}
	return errFindings
}
