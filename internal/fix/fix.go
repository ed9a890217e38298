// Package fix applies the fixes of findings.
//
// Fixes are made in memory, in rounds. A round takes the fixes that do not
// overlap, and analyses the result: that checks its types, and yields the
// fixes of the next round. No file is touched before [Plan.Write].
package fix

import (
	"context"
	"slices"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
)

// A Fixer decides which fixes to apply to the packages of a run.
type Fixer struct {
	Config driver.Config
	Unsafe bool // apply unsafe fixes too

	// Run is driver.Run, perhaps with progress shown.
	Run func(context.Context, driver.Config) (*driver.Result, error)
	// Keep returns those findings of a result that are to be fixed.
	Keep func(*driver.Result, *finding.Sources) []finding.Finding
}

// A Plan is the outcome of all rounds.
type Plan struct {
	Applied []finding.Finding // each as the round that fixed it saw it
	Dropped []Dropped
	Left    *driver.Result    // the analysis of the fixed code
	Fixed   map[string][]byte // the new contents, by absolute path

	original map[string][]byte
}

// A Dropped is a finding whose fix was not applied.
type Dropped struct {
	finding.Finding
	Reason string
}

// patience is how often a rule's fixes may change a function without
// reducing its findings there.
const patience = 8

// A site is a rule in a function, which stays the same from round to round.
type site struct{ rule, file, function string }

func siteOf(f *finding.Finding) site { return site{f.ID(), f.Start.File, f.Function} }

// A session holds what the rounds have learnt.
type session struct {
	*Fixer
	files   *files
	plan    *Plan
	sources *finding.Sources   // of plan.Left
	refused map[attempt]string // with the reason
	futile  map[site]int       // rounds that did not help
}

// An attempt identifies a fix across rounds. That with no code stands for all at its site.
type attempt struct {
	site
	code string
}

// Plan applies fixes until no more apply, starting from the analysis of the code on disk.
func (fx *Fixer) Plan(ctx context.Context, start *driver.Result) (*Plan, error) {
	s := &session{Fixer: fx, files: newFiles(ctx, fx.Config.Dir, start.Files), refused: map[attempt]string{}}
	s.restart(start)
	for {
		batch := s.batch()
		if len(batch) == 0 {
			break
		}
		if err := s.round(ctx, batch); err != nil {
			return nil, err
		}
		if s.giveUpOnFutile() {
			s.restart(start)
		}
	}

	left := *s.plan.Left
	left.Findings = slices.Clone(s.Keep(&left, s.sources))
	for i, f := range left.Findings {
		if reason := s.refusal(&f); reason != "" {
			s.plan.Dropped = append(s.plan.Dropped, Dropped{f, reason})
			left.Findings[i].Fix = nil
		}
	}
	s.plan.Left = &left
	return s.plan, nil
}

func (s *session) restart(start *driver.Result) {
	s.plan = &Plan{Left: start, Fixed: map[string][]byte{}, original: s.files.contents}
	s.sources = finding.NewSources(nil)
	s.futile = map[site]int{}
}

func (s *session) wants(f *finding.Finding) bool {
	return f.Fix != nil && (s.Unsafe || !f.Fix.Unsafe)
}

func (s *session) attempt(f *finding.Finding) attempt { return attempt{siteOf(f), s.sources.Code(f)} }

// refusal returns why a fix that is wanted cannot be applied, or "".
func (s *session) refusal(f *finding.Finding) string {
	if !s.wants(f) {
		return ""
	}
	// One error can hide others, so a check of such a package would prove nothing.
	if slices.ContainsFunc(s.plan.Left.Problems, func(p driver.Problem) bool { return p.Package == f.Package }) {
		return "its package has errors"
	}
	for _, key := range []attempt{s.attempt(f), {site: siteOf(f)}} {
		if reason := s.refused[key]; reason != "" {
			return reason
		}
	}
	for _, edit := range f.Fix.Edits {
		if _, err := s.files.read(edit.File); err != nil {
			return err.Error()
		}
	}
	return ""
}

// batch returns findings whose fixes can be applied together, safe ones first.
func (s *session) batch() []finding.Finding {
	var batch []finding.Finding
	claimed := claims{}
	findings := s.Keep(s.plan.Left, s.sources)
	for _, unsafe := range []bool{false, true} {
		for _, f := range findings {
			if s.wants(&f) && f.Fix.Unsafe == unsafe && s.refusal(&f) == "" && claimed.add(f.Fix) {
				batch = append(batch, f)
			}
		}
	}
	return batch
}

// round applies some of batch, or else refuses one of its fixes.
func (s *session) round(ctx context.Context, batch []finding.Finding) error {
	for {
		fixed, result, damage, err := s.try(ctx, batch)
		switch {
		case err != nil:
			return err
		case len(damage) == 0:
			s.accept(batch, fixed, result)
			return nil
		case len(batch) == 1:
			s.refused[s.attempt(&batch[0])] = damage[len(damage)-1].Message
			return nil
		}
		batch = narrow(batch, damage)
	}
}

// narrow returns the part of a failed batch to try next: the fixes in packages
// that took no damage, or else half of them.
func narrow(batch []finding.Finding, damage []driver.Problem) []finding.Finding {
	innocent := slices.DeleteFunc(slices.Clone(batch), func(f finding.Finding) bool {
		return slices.ContainsFunc(damage, func(p driver.Problem) bool { return p.Package == f.Package })
	})
	if 0 < len(innocent) && len(innocent) < len(batch) {
		return innocent
	}
	return batch[:len(batch)/2]
}

func (s *session) accept(batch []finding.Finding, fixed map[string][]byte, result *driver.Result) {
	change := map[site]int{}
	for _, f := range s.plan.Left.Findings {
		change[siteOf(&f)]--
	}
	for _, f := range result.Findings {
		change[siteOf(&f)]++
	}
	for _, f := range batch {
		if at := siteOf(&f); change[at] >= 0 {
			s.futile[at]++
			change[at] = -1 // count a round once
		}
	}
	s.plan.Applied = append(s.plan.Applied, batch...)
	s.plan.Fixed, s.plan.Left, s.sources = fixed, result, finding.NewSources(fixed)
}

// giveUpOnFutile refuses fixes that would go on for ever, and reports whether
// there are any. What they did so far is then of no use either.
func (s *session) giveUpOnFutile() bool {
	found := false
	for at, rounds := range s.futile {
		if rounds > patience {
			s.refused[attempt{site: at}] = "it does not cure the finding"
			found = true
		}
	}
	return found
}
