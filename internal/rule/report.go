package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/internal/source"
	"github.com/resillint/resillint/internal/summary"
)

// A Pass is what a rule sees of one package.
type Pass struct {
	*analysis.Pass
	Summary *summary.Package
	Limits  settings.Limits

	family  *Family
	options Options
	wanted  map[*ast.File][]*suppression // the files that may have findings
	rule    *Rule                        // the one that is running
	reports []report
	shared  []any
	taken   map[token.Pos]bool // where a finding starts
}

// A Finding is a bug as a rule states it.
type Finding struct {
	// Pos lies in the package being analysed. It may be the position that
	// SSA gives an instruction, such as a call's parenthesis: the finding
	// covers the call, statement or expression there.
	Pos     token.Pos
	Message string      // one line: culprit, harm, remedy
	Cause   *model.Site // the code to change, when that is not at Pos
	Trace   []model.Hop
	Fix     *Fix
	// Bug, if set, is the same for findings that one change would cure.
	// Only the first of them that the user would see is reported.
	Bug string
}

// A Fix cures a finding.
type Fix struct {
	Title  string // starts with a verb
	Unsafe bool   // picks a policy or changes a signature
	Edits  []analysis.TextEdit
}

// A report is a finding that will be published. Its Pos is the start of its range.
type report struct {
	Finding
	end  token.Pos
	rule *Rule
	file *ast.File
}

// Shared returns what compute gives for the package, so that a pass's rules
// can share one index. It is computed once for each type T.
func Shared[T any](p *Pass, compute func(*Pass) T) T {
	for _, value := range p.shared {
		if value, ok := value.(T); ok {
			return value
		}
	}
	value := compute(p)
	p.shared = append(p.shared, value)
	return value
}

// InModule reports whether a site is in the module being analysed, and so is the user's to change.
func (p *Pass) InModule(site *model.Site) bool { return p.Summary.Bodies().InModule(site.Package) }

// AcrossFiles reports whether a fix may edit files other than its finding's.
// Where it may not, Report drops a fix that does.
func (p *Pass) AcrossFiles() bool { return p.options.AcrossFiles }

// Report reports a finding of the running rule.
func (p *Pass) Report(f Finding) {
	file := p.fileAt(f.Pos)
	if file == nil {
		panic("finding outside the package: " + f.Message)
	}
	if _, wanted := p.wanted[file]; !wanted {
		return
	}
	r := report{Finding: f, rule: p.rule, file: file}
	r.Pos, r.end = p.widen(f.Pos)
	// A suppressed finding takes its position too, or another rule would report the same bug.
	repeated := p.taken[r.Pos]
	p.taken[r.Pos] = true
	sameBug := func(old report) bool { return old.rule == r.rule && old.Bug == r.Bug }
	if p.suppressed(r) || repeated || r.Bug != "" && slices.ContainsFunc(p.reports, sameBug) {
		return
	}
	if r.Fix != nil && !p.canApply(r.Fix, file) {
		r.Fix = nil
	}
	p.reports = append(p.reports, r)
}

// canApply reports whether the driver can make every edit of a fix for a finding in home.
func (p *Pass) canApply(fix *Fix, home *ast.File) bool {
	for _, edit := range fix.Edits {
		file := p.fileAt(edit.Pos)
		if file == nil || file != home && !p.AcrossFiles() || !source.Editable(p.Fset, file, edit.Pos) {
			return false
		}
	}
	return len(fix.Edits) > 0
}

// publish hands the findings to the driver as diagnostics, and returns them as plain data.
func (p *Pass) publish() []finding.Finding {
	slices.SortStableFunc(p.reports, func(a, b report) int {
		return cmp.Or(cmp.Compare(source.Name(p.Fset, a.file), source.Name(p.Fset, b.file)), cmp.Compare(a.Pos, b.Pos))
	})
	var findings []finding.Finding
	for _, r := range p.reports {
		// Not every driver shows a diagnostic's category.
		r.Message += " [" + p.family.ID(r.rule) + "]"
		r.Trace = slices.DeleteFunc(slices.Clone(r.Trace), func(hop model.Hop) bool { return hop.Site == nil })
		p.Pass.Report(p.diagnostic(r))
		findings = append(findings, p.finding(r))
	}
	return findings
}

func (p *Pass) finding(r report) finding.Finding {
	f := finding.Finding{
		Pass:     p.family.Name,
		Rule:     r.rule.Name,
		Package:  p.Pkg.Path(),
		Function: enclosingFunction(r.file, r.Pos),
		Start:    p.position(r.Pos),
		End:      p.position(r.end),
		Message:  r.Message,
	}
	f.Cause = f.Start
	if r.Cause != nil {
		f.Cause = p.sitePosition(r.Cause)
	}
	for _, hop := range r.Trace {
		f.Trace = append(f.Trace, finding.Step{Position: p.sitePosition(hop.Site), Note: hop.Note})
	}
	if r.Fix != nil {
		f.Fix = &finding.Fix{Title: r.Fix.Title, Unsafe: r.Fix.Unsafe}
		for _, edit := range r.Fix.Edits {
			file := p.Fset.File(edit.Pos)
			f.Fix.Edits = append(f.Fix.Edits, finding.Edit{
				File:  file.Name(),
				Start: file.Offset(edit.Pos),
				End:   file.Offset(max(edit.Pos, edit.End)), // an insertion may have no End
				Text:  string(edit.NewText),
			})
		}
	}
	return f
}

func (p *Pass) position(pos token.Pos) finding.Position {
	at := p.Fset.Position(pos)
	return finding.Position{Package: p.Pkg.Path(), File: at.Filename, Line: at.Line, Column: at.Column}
}

func (p *Pass) sitePosition(site *model.Site) finding.Position {
	at := finding.Position{Package: site.Package, File: site.File, Line: site.Line, Column: site.Column}
	if site.Package == p.Pkg.Path() {
		at.File = filepath.Join(source.Dir(p.Fset, p.Files), site.File)
		if p.fileAt(site.Pos) != nil {
			at.File = p.position(site.Pos).File
		}
	}
	return at
}
