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
