package rule

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/internal/spelling"
)

// A Suite is the passes that run together.
type Suite []*Family

// All yields every rule with its pass.
func (s Suite) All() iter.Seq2[*Family, *Rule] {
	return func(yield func(*Family, *Rule) bool) {
		for _, f := range s {
			for _, r := range f.Rules {
				if !yield(f, r) {
					return
				}
			}
		}
	}
}

// everything is the name that covers all rules.
const everything = "all"

// A match says how closely a name points at a rule.
type match int

const (
	unnamed match = iota
	byAll
	byPass
	byRule // "pass/rule", or just "rule"
)

func matches(name string, f *Family, r *Rule) match {
	switch strings.ToLower(name) {
	case everything:
		return byAll
	case f.Name:
		return byPass
	case r.Name, f.ID(r):
		return byRule
	}
	return unnamed
}

func closest(names []string, f *Family, r *Rule) match {
	best := unnamed
	for _, name := range names {
		best = max(best, matches(name, f, r))
	}
	return best
}

// Check returns an error, with a similar name if there is one, if name covers no rule.
// An empty Suite accepts any name.
func (s Suite) Check(name string) error {
	if len(s) == 0 || strings.EqualFold(name, everything) {
		return nil
	}
	switch _, nearest, similar := s.nearest(name); {
	case strings.EqualFold(name, nearest):
		return nil
	case strings.EqualFold(path.Base(name), Directive.Name):
		return fmt.Errorf("the rule %q is always on; mend or remove the comment that it reports", name)
	case similar:
		return fmt.Errorf("unknown rule %q; did you mean %q?", name, nearest)
	}
	return fmt.Errorf("unknown rule %q; \"resillint explain\" lists the rules", name)
}

// CheckSettings returns an error, with its line, if the settings name an unknown rule.
func (s Suite) CheckSettings(file *settings.Settings) error {
	return checkSettings(file, func(string) Suite { return s })
}

func checkSettings(file *settings.Settings, judge func(name string) Suite) error {
	for _, name := range slices.Concat(file.Enable, file.Disable) {
		if err := judge(name.Text).Check(name.Text); err != nil {
			return fmt.Errorf("%s:%d: %w", file.Path, name.Line, err)
		}
	}
	return nil
}

// nearest returns the pass or rule that is spelt most like name, the pass that
// it belongs to, and whether it is like enough to suggest.
func (s Suite) nearest(name string) (owner *Family, best string, similar bool) {
	var names []string
	owners := make(map[string]*Family)
	for f, r := range s.All() {
		for _, own := range []string{f.Name, f.ID(r), r.Name} {
			if owners[own] == nil {
				names, owners[own] = append(names, own), f
			}
		}
	}
	if name = strings.ToLower(name); owners[name] != nil {
		return owners[name], name, true
	}
	best, similar = spelling.Nearest(name, names)
	return owners[best], best, similar
}
