package driver

import (
	"cmp"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/driver/store"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/model"
)

// result gathers the work of a finished run.
func (r *run) result() *Result {
	dirs := make(map[string]string)
	for _, p := range r.packages {
		dirs[p.Path()] = p.Dir
	}
	res := &Result{Files: make(map[string]store.Digest)}
	for _, p := range r.packages {
		u := r.units[p.ID]
		absolute := func(pkg, file string) string {
			if file == "" || filepath.IsAbs(file) {
				return file
			}
			return filepath.Join(cmp.Or(dirs[pkg], p.Dir), file)
		}
		for _, problem := range r.problems(u) {
			problem.File = absolute(problem.Package, problem.File)
			res.Problems = append(res.Problems, problem)
		}
		if u.record == nil {
			continue
		}
		for _, fn := range u.record.Truncated {
			fn.File = absolute(fn.Package, fn.File)
			res.Truncated = append(res.Truncated, fn)
		}
		if !p.DepOnly {
			for _, f := range u.record.Findings {
				res.Findings = append(res.Findings, renameFiles(f, absolute))
			}
			maps.Copy(res.Files, r.loader.FileDigests(p))
		}
	}
	slices.SortStableFunc(res.Findings, func(a, b finding.Finding) int {
		return cmp.Or(comparePositions(a.Start, b.Start), strings.Compare(a.ID(), b.ID()))
	})
	// A package and its test variant meet the same trouble.
	slices.SortFunc(res.Problems, func(a, b Problem) int {
		return cmp.Or(comparePositions(a.Position, b.Position), strings.Compare(a.Message, b.Message))
	})
	slices.SortFunc(res.Truncated, func(a, b Function) int {
		return cmp.Or(comparePositions(a.Position, b.Position), strings.Compare(a.Name, b.Name))
	})
	res.Problems, res.Truncated = slices.Compact(res.Problems), slices.Compact(res.Truncated)
	return res
}

func (r *run) problems(u *unit) []Problem {
	problems := u.problems
	if e := u.Error; e != nil {
		problems = append(problems, problemAt(u.Package, e.Position(r.Dir), strings.TrimSpace(e.Err)))
	}
	if d, ok := u.facts.(*dependency); ok {
		problems = append(problems, d.allProblems()...)
	}
	return problems
}

// portable names the files in p's module relative to p, so that f stays
// true when the module is moved.
func portable(f finding.Finding, p *golist.Package) finding.Finding {
	root := p.Dir
	if p.Module != nil {
		root = cmp.Or(p.Module.Dir, root)
	}
	return renameFiles(f, func(pkg, file string) string {
		if (pkg == "" || pkg == p.Path()) && strings.HasPrefix(file, root+string(filepath.Separator)) {
			if rel, err := filepath.Rel(p.Dir, file); err == nil {
				return rel
			}
		}
		return file
	})
}

// renameFiles returns a copy of f with each file renamed.
func renameFiles(f finding.Finding, rename func(pkg, file string) string) finding.Finding {
	f.Trace = slices.Clone(f.Trace)
	positions := []*finding.Position{&f.Start, &f.End, &f.Cause}
	for i := range f.Trace {
		positions = append(positions, &f.Trace[i].Position)
	}
	for _, pos := range positions {
		pos.File = rename(pos.Package, pos.File)
	}
	if f.Fix != nil {
		f.Fix = new(*f.Fix)
		f.Fix.Edits = slices.Clone(f.Fix.Edits)
		for i, edit := range f.Fix.Edits {
			f.Fix.Edits[i].File = rename("", edit.File)
		}
	}
	return f
}

func comparePositions(a, b finding.Position) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Package, b.Package))
}

func problemAt(p *golist.Package, pos token.Position, message string) Problem {
	return Problem{finding.Position{Package: p.Path(), File: pos.Filename, Line: pos.Line, Column: pos.Column}, message}
}

func problemOf(failure model.Hop) Problem {
	return Problem{positionOf(failure.Site), failure.Site.Function + " was not analysed: " + failure.Note}
}

func positionOf(site *model.Site) finding.Position {
	return finding.Position{Package: site.Package, File: site.File, Line: site.Line, Column: site.Column}
}
