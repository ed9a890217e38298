package deadlinectx

import (
	"go/ast"
	"regexp"
	"slices"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

var (
	// speaksOfDetaching matches a comment on whose context this is, or on what may end it.
	// Merely naming a context, a timeout or the call is what comments on true bugs do too.
	speaksOfDetaching = regexp.MustCompile(`(?i)(^|[^.])\bbackground\b|\bus(e|es|ing)\W+context\.Background|` +
		`\b(cancell?(ed|ing|ation)|detach|disconnected|outliv|deliberate|intentional|on purpose)|` +
		`\b(fresh|separate|independent|unrelated|parent)\s+(ctx|context)|` +
		`(n't|\bnot|\bcannot|\bnever)\s+(want\s+to\s+)?(use|reuse|pass|propagate|inherit)\b[^.]*(ctx|context)`)
	statesDoubt = regexp.MustCompile(`\b(TODO|FIXME|BUG|XXX)\b`)
)

// isExplained reports whether a comment shows that the root was chosen. It is
// at the root, at the call of a helper that returns it, or that helper's own.
func isExplained(p *rule.Pass, o *orphan) bool {
	comments := slices.Concat(commentsAt(p, o.made), commentsAt(p, o.source.Site))
	if root := remedy.CallAt(p, o.source.Site); root != nil && o.made != nil && !model.SameFunction(o.made, o.source.Site) {
		if helper := edit.Enclosing[*ast.FuncDecl](p.Pass, root.Pos()); helper != nil {
			comments = append(comments, helper.Doc)
		}
	}
	return slices.ContainsFunc(comments, func(c *ast.CommentGroup) bool {
		text := c.Text()
		return speaksOfDetaching.MatchString(text) && !statesDoubt.MatchString(text)
	})
}

// commentsAt returns the comments from just above the statement of a call to the call's own line.
func commentsAt(p *rule.Pass, site *model.Site) (comments []*ast.CommentGroup) {
	call := remedy.CallAt(p, site)
	if call == nil {
		return nil
	}
	stmt := edit.Stmt(p.Pass, call.Pos())
	if stmt == nil {
		return nil
	}
	first, last := p.Fset.Position(stmt.Pos()).Line, p.Fset.Position(call.Pos()).Line
	for _, c := range edit.File(p.Pass, call.Pos()).Comments {
		if end := p.Fset.Position(c.End()).Line; first-1 <= end && end <= last {
			comments = append(comments, c)
		}
	}
	return comments
}

// waiver matches a directive that tells another linter that a call does without the context on purpose.
var waiver = regexp.MustCompile(`^//\s*nolint:[\w,\s-]*\b(contextcheck|noctx)\b`)

// waived holds the hashes of the causes to which a call with a waiver leads.
type waived map[uint64]bool

func findWaived(p *rule.Pass) waived {
	isWaiver := func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return waiver.MatchString(c.Text) })
	}
	causes, known := make(waived), orphansOf(p)
	if !slices.ContainsFunc(p.Files, func(file *ast.File) bool { return slices.ContainsFunc(file.Comments, isWaiver) }) {
		return causes
	}
	for _, e := range p.Summary.Effects() {
		if o := known.of(e); o != nil && slices.ContainsFunc(commentsAt(p, e.Path.Site), isWaiver) {
			causes[o.hazard().Cause.Hash] = true
		}
	}
	return causes
}
