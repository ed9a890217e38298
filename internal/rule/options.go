package rule

import (
	"flag"
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/settings"
)

// Options adapt the analyzers to a driver. The zero value gives the
// default rules with safe fixes.
type Options struct {
	Strict          bool
	Enable, Disable []string // passes and rules
	Tests           bool     // report in test files too
	Unsafe          bool     // attach unsafe fixes to diagnostics
	AcrossFiles     bool     // the driver applies edits outside the finding's file
	OmitRelated     bool     // the driver has no use for a diagnostic's trace
	HostNolint      bool     // the driver applies //nolint:resillint itself, and tracks its use
	ShowErrors      bool     // the driver hides an analyzer's errors, so report them as diagnostics

	// Suite holds every pass, when they run together. A pass that runs
	// without it cannot tell a misspelt name from another pass's rule.
	Suite Suite
}

// Register defines the flags that every driver shares.
func (o *Options) Register(flags *flag.FlagSet) {
	flags.BoolVar(&o.Strict, "strict", o.Strict, "turn on the strict rules")
	flags.Func("enable", "turn on these comma-separated `rules` or passes", appendNames(&o.Enable))
	flags.Func("disable", "turn off these comma-separated `rules` or passes", appendNames(&o.Disable))
	flags.BoolVar(&o.Tests, "test", o.Tests, "report in test files too")
	flags.BoolVar(&o.Unsafe, "unsafe", o.Unsafe, "also use fixes that pick a policy or change a signature")
}

func appendNames(list *[]string) func(string) error {
	return func(value string) error {
		// Copies of an Options share their lists.
		*list = slices.Concat(*list, settings.SplitNames(value))
		return nil
	}
}

// Check returns an error if Enable or Disable names something that Suite lacks.
func (o *Options) Check() error {
	for _, name := range slices.Concat(o.Enable, o.Disable) {
		if err := o.Suite.Check(name); err != nil {
			return fmt.Errorf("choosing rules: %w", err)
		}
	}
	return nil
}

// selects reports whether a rule is on. The options override the settings.
// Within each, the closest name decides, and a tie turns the rule off.
func (o *Options) selects(s *settings.Settings, f *Family, r *Rule) bool {
	byDefault := !r.Strict || o.Strict || s.Strict
	enabled, disabled := closest(o.Enable, f, r), closest(o.Disable, f, r)
	if enabled == unnamed && disabled == unnamed {
		enabled, disabled = closest(texts(s.Enable), f, r), closest(texts(s.Disable), f, r)
	}
	if enabled > disabled {
		return enabled != byPass || byDefault
	}
	return disabled == unnamed && byDefault
}

func texts(names []settings.Name) []string {
	var all []string
	for _, name := range names {
		all = append(all, name.Text)
	}
	return all
}
