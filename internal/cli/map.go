package cli

import (
	"cmp"
	"context"
	"flag"

	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/servicemap"
	"github.com/resillint/resillint/internal/servicemap/render"
	"github.com/resillint/resillint/internal/suite"
)

// drawMap runs "resillint map". Findings are part of the picture, and do not fail it.
func (c *console) drawMap(ctx context.Context, args []string) error {
	var t target
	flags := flag.NewFlagSet("map", flag.ContinueOnError)
	t.register(flags)
	var format format
	format.register(flags)
	patterns, err := c.parse(flags, args)
	if err != nil {
		return err
	}
	if err := cmp.Or(format.resolve("text", "json", "html"), t.resolve(patterns)); err != nil {
		return err
	}
	t.Analyzers = suite.Analyzers(rule.Options{OmitRelated: true})

	stop := c.showProgress(&t.Config)
	m, result, err := servicemap.Build(ctx, t.Config)
	stop()
	if err != nil {
		return err
	}
	switch format.name {
	case "json":
		err = render.JSON(c.stdout, m)
	case "html":
		err = render.Page(c.stdout, m)
	default:
		screen, _ := screenOf(c.stdout)
		err = render.Tree(c.stdout, m, screen)
	}
	return cmp.Or(err, c.gaps(&t, result))
}
