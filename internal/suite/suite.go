// Package suite lists the five passes for the drivers that run them together.
package suite

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/passes/deadlinectx"
	"github.com/resillint/resillint/passes/decoratororder"
	"github.com/resillint/resillint/passes/permitrelease"
	"github.com/resillint/resillint/passes/retrybudget"
	"github.com/resillint/resillint/passes/unboundedqueue"
)

// Families holds the rules of every pass.
var Families = rule.Suite{
	deadlinectx.Family,
	decoratororder.Family,
	permitrelease.Family,
	retrybudget.Family,
	unboundedqueue.Family,
}

// Analyzers returns the passes, built with opts.
func Analyzers(opts rule.Options) []*analysis.Analyzer {
	opts.Suite = Families
	var all []*analysis.Analyzer
	for _, f := range Families {
		all = append(all, f.Analyzer(opts))
	}
	return all
}

// Check returns an error, with the nearest name, if opts names an unknown pass or rule.
func Check(opts rule.Options) error {
	opts.Suite = Families
	return opts.Check()
}

// Page returns the page of the rule with the given id.
func Page(id string) (*rule.Page, error) {
	for _, f := range Families {
		for _, r := range append([]*rule.Rule{rule.Directive}, f.Rules...) {
			if f.ID(r) == id {
				return f.Page(r)
			}
		}
	}
	return nil, fmt.Errorf("unknown rule %q", id)
}

// CheckSettings returns an error if the settings of the package in dir are faulty.
func CheckSettings(dir string) error {
	s, err := settings.ForDir(dir)
	if err != nil {
		return err
	}
	return Families.CheckSettings(s)
}

// SettingsDigest checks the settings of the current folder's main modules, and returns a digest of them.
func SettingsDigest(ctx context.Context) (string, error) {
	all, digest, err := settings.Workspace(ctx)
	for _, s := range all {
		err = cmp.Or(err, Families.CheckSettings(s))
	}
	return digest, err
}
