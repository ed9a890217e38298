package rule

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/directive"
)

// Directive is the rule under which every pass reports ignore directives
// that are malformed or no longer needed. It is always on.
var Directive = &Rule{Name: "directive"}

// predecessors are the linters whose //nolint comments also silence a pass.
var predecessors = map[string][]string{"deadlinectx": {"noctx", "contextcheck"}}

// A suppression is a directive, with the names in it that have silenced a finding.
type suppression struct {
	*directive.Directive
	owner *Family // the pass that reports Err
	used  []string
}

// readDirectives returns the directives of a file, with their names checked.
func (p *Pass) readDirectives(file *ast.File) []*suppression {
	var all []*suppression
	for _, d := range directive.In(p.Fset, file) {
		s := &suppression{Directive: d}
		if !d.Nolint {
			p.checkNames(s)
		}
		all = append(all, s)
	}
	return all
}

// checkNames looks for an unknown rule, and picks an owner on which all passes agree.
func (p *Pass) checkNames(s *suppression) {
	if len(s.Names) == 0 && p.leads() {
		s.owner = p.family
	}
	for _, name := range s.Names {
		known := p.judge(name)
		s.owner, _, _ = known.nearest(name)
		if name == everything {
			s.Err = fmt.Errorf("a directive cannot ignore %q; name the rules or passes", name)
			return
		}
		if err := known.Check(name); err != nil {
			s.Err = err
			return
		}
	}
}

// judge returns the passes that can tell whether a name exists, if there are any.
func (p *Pass) judge(name string) Suite {
	if len(p.options.Suite) > 0 {
		return p.options.Suite
	}
	alone := Suite{p.family}
	if strings.HasPrefix(strings.ToLower(name), p.family.Name+"/") || alone.Check(name) == nil {
		return alone
	}
	return nil
}

// suppressed reports whether a directive silences a finding, and marks all that do as used.
func (p *Pass) suppressed(r report) bool {
	silenced := false
	for _, s := range p.wanted[r.file] {
		if s.Err != nil || !s.Covers(r.Pos, r.end) {
			continue
		}
		for _, name := range s.Names {
			if s.Nolint && p.answersTo(name) || !s.Nolint && matches(name, p.family, r.rule) != unnamed {
				silenced = true
				s.used = append(s.used, name)
			}
		}
	}
	return silenced
}

func (p *Pass) answersTo(linter string) bool {
	if linter == "resillint" || linter == everything {
		return !p.options.HostNolint
	}
	return slices.Contains(predecessors[p.family.Name], linter)
}

// reportDirectives reports the directives that are malformed, and those
// that silenced nothing although what they name is among the rules that ran.
func (p *Pass) reportDirectives(ran []*Rule) {
	for file, suppressions := range p.wanted {
		for _, s := range suppressions {
			var message string
			if s.Err != nil && s.owner == p.family {
				message = s.Err.Error()
			} else if stale := p.staleNames(s, ran); len(stale) > 0 {
				message = fmt.Sprintf("the directive ignores %s, which reports nothing here; remove it", strings.Join(stale, " and "))
			} else {
				continue
			}
			p.reports = append(p.reports, report{Finding{Pos: s.Comment.Pos(), Message: message}, s.Comment.End(), Directive, file})
		}
	}
}

func (p *Pass) staleNames(s *suppression, ran []*Rule) []string {
	if s.Nolint || s.Err != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Names), func(name string) bool {
		named := slices.DeleteFunc(slices.Clone(p.family.Rules), func(r *Rule) bool {
			how := matches(name, p.family, r)
			return how == unnamed || how == byPass && r.Strict
		})
		allRan := !slices.ContainsFunc(named, func(r *Rule) bool { return !slices.Contains(ran, r) })
		return len(named) == 0 || !allRan || slices.Contains(s.used, name)
	})
}
