package permitrelease

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/permit"
)

// fixByDeferring defers t's release, without holding the permit any longer than before.
func fixByDeferring(p *rule.Pass, t take) *rule.Fix {
	r, holder := regionOf(p, t), t.At.In
	var releases []ast.Stmt
	for _, end := range t.Select(permit.Released) {
		at := cmp.Or(end.Defer, end.At)
		if end.Owner != nil && at.In != t.At.In {
			holder, r = at.In, edit.Func(p.Pass, at.Site.Pos).Body.List
		}
		if r.index(at.Site.Pos) < 0 && len(r) > 0 && at.Site.Pos < r[0].Pos() {
			continue // it undoes an acquire that is turned down, or is the starter's
		}
		stmt := releaseStmt(p, at)
		if stmt == nil || !onlyReleases(p, stmt, end.At) || at.In != holder || end.Release.After != nil || end.Release.Async || r.index(stmt.Pos()) < 0 {
			return nil
		}
		if !slices.Contains(releases, stmt) {
			releases = append(releases, stmt)
		}
	}
	main := slices.IndexFunc(r, func(stmt ast.Stmt) bool { return slices.Contains(releases, stmt) })
	if main < 0 || t.Kind == model.Turns || t.Has(permit.Passed, permit.Returned) || r[:main].assigns(p, r[main]) {
		return nil
	}

	e := edit.New(p.Pass)
	deferred := textOf(e, r[main]).deferredAt(e, r[0].Pos())
	late := is[*ast.DeferStmt](r[main])
	straight := !r[:main].has(is[*ast.BranchStmt])
	atEnd := !slices.ContainsFunc(releases, func(stmt ast.Stmt) bool { return (stmt != r[main] || !late) && !isLast(p, stmt) })
	switch {
	case r[:main].defersWait(holder):
		return nil
	case late && len(releases) == 1 && straight:
		e.InsertBefore(r[0], e.Cut(r[main], ""))
		return remedy.Fix(e, "Move the defer up to the acquire")
	case straight && atEnd:
		e.InsertBefore(r[0], deferred)
	case len(releases) == 1 && !late:
		e.Wrap(r[:main], deferred)
	default:
		return nil
	}
	for _, stmt := range releases {
		e.Delete(stmt)
	}
	return remedy.Fix(e, "Defer the release")
}

// fixPile gives the rest of a loop's body a func of its own, whose end runs the defer.
func fixPile(p *rule.Pass, t take) *rule.Fix {
	r, ends := regionOf(p, t), t.Select(permit.Released)
	if len(ends) == 0 || ends[0].Defer == nil {
		return nil
	}
	i := slices.Index(r, releaseStmt(p, ends[0].Defer))
	if i < 0 || r[i+1:].has(is[*ast.GoStmt]) {
		return nil
	}
	e := edit.New(p.Pass)
	e.Wrap(r[i+1:], e.Cut(r[i], ""))
	return remedy.Fix(e, "Release at the end of each iteration")
}
