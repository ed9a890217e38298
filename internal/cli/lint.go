package cli

import (
	"context"
	"flag"
	"fmt"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/suite"
)

func (c *console) lint(ctx context.Context, args []string) error {
	var t target
	options := rule.Options{AcrossFiles: true}
	flags := flag.NewFlagSet("resillint", flag.ContinueOnError)
	t.register(flags)
	options.Register(flags)
	asJSON, version := flags.Bool("json", false, ""), flags.Bool("version", false, "")
	patterns, err := c.parse(flags, args)
	if err != nil {
		return err
	}
	if *version {
		return c.version()
	}
	if err := t.resolve(patterns); err != nil {
		return err
	}
	if err := suite.Check(options); err != nil {
		return err
	}
	t.Tests, t.Analyzers, t.Salt = options.Tests, suite.Analyzers(options), fmt.Sprintf("%+v", options)
	result, err := c.analyze(ctx, t.Config)
	if err != nil {
		return err
	}
	report := &output.Report{Findings: result.Findings, Sources: finding.NewSources(nil), Dir: t.Dir, Root: t.root(), Unsafe: options.Unsafe}
	switch {
	case *asJSON:
		err = report.JSON(c.stdout)
	case isTerminal(c.stdout):
		err = report.Terminal(c.stdout, wantsColour())
	default:
		err = report.Text(c.stdout)
	}
	if err != nil {
		return err
	}
	if err := c.gaps(t.Dir, result); err != nil || len(result.Findings) == 0 {
		return err
	}
	return errFindings
}
