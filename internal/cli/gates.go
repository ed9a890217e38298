package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/gate"
	"github.com/resillint/resillint/internal/output"
)

// gates keep old findings out of a run.
type gates struct {
	revision, baseline, newBaseline string // as the flags give them

	mergeBase *gate.Revision
	known     []*gate.Baseline
}

func (g *gates) register(flags *flag.FlagSet) {
	flags.StringVar(&g.revision, "new-from-rev", "", "")
	flags.StringVar(&g.baseline, "baseline", "", "")
	flags.StringVar(&g.newBaseline, "write-baseline", "", "")
}

// openGates reads what the gates need, so that a mistake shows before the analysis.
func (l *linter) openGates(ctx context.Context) (err error) {
	if l.baseline != "" {
		baseline, err := gate.Read(l.path(l.baseline))
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no baseline %s; -write-baseline makes one", l.path(l.baseline))
		} else if err != nil {
			return err
		}
		l.known = append(l.known, baseline)
	}
	if l.revision != "" {
		if l.mergeBase, err = gate.MergeBase(ctx, l.Dir, l.revision); err != nil {
			return fmt.Errorf("-new-from-rev %s: %w", l.revision, err)
		}
	}
	return nil
}

// analyzeMergeBase learns the findings of the merge base, if today's need sorting.
// What cannot be analysed there excuses nothing, so the gate errs towards failing.
func (l *linter) analyzeMergeBase(ctx context.Context, today *driver.Result) error {
	if l.mergeBase == nil || len(today.Findings) == 0 {
		return nil
	}
	cfg := l.Config
	cfg.Overlay = l.mergeBase.Overlay
	then, err := l.analyze(ctx, cfg)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err == nil {
		l.known = append(l.known, l.mergeBase.Baseline(then))
		if len(then.Problems) > 0 {
			err = errors.New(then.Problems[0].String())
		}
	}
	if err != nil {
		l.notef("findings count as new in code that does not load at the merge base: %v", err)
	}
	return nil
}

// keep returns the findings that are new to every gate.
func (g *gates) keep(result *driver.Result, sources *finding.Sources) []finding.Finding {
	// Each gate sees all findings. Shown only what another let through, it
	// would take a copy of an old bug for the original, moved.
	old := make([]bool, len(result.Findings))
	for _, baseline := range g.known {
		for i, known := range baseline.Knows(result, sources) {
			old[i] = old[i] || known
		}
	}
	var fresh []finding.Finding
	for i, f := range result.Findings {
		if !old[i] {
			fresh = append(fresh, f)
		}
	}
	return fresh
}

func (l *linter) writeBaseline(result *driver.Result) error {
	if err := l.gaps(&l.target, result); err != nil {
		l.notef("%s was not written", l.newBaseline)
		return err
	}
	if err := gate.Write(l.path(l.newBaseline), result, finding.NewSources(nil)); err != nil {
		return err
	}
	l.notef("recorded %s in %s", output.Count(len(result.Findings), "finding"), l.newBaseline)
	return nil
}
