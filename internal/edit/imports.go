package edit

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A newImport is an import that a fix adds to a file.
type newImport struct {
	name  string
	alias bool // name is not the package's own
}

// Qualify returns how to write a member of a package at pos, such as
// "context.WithTimeout", and imports the package if need be.
func (e *Editor) Qualify(pos token.Pos, importPath, member string) string {
	name := path.Base(importPath)
	if pkg := Package(e.pass, importPath); pkg != nil {
		name = pkg.Name()
	}
	if qualifier := e.qualifier(pos, importPath, name, member); qualifier != "" {
		return qualifier + "." + member
	}
	return member
}

// qualifier returns the name for a package at pos, or "" if its member is
// visible there unqualified.
func (e *Editor) qualifier(pos token.Pos, importPath, name, member string) string {
	if obj := e.lookup(pos, member); obj != nil && obj.Pkg() != nil && obj.Pkg().Path() == importPath && obj.Pkg().Scope().Lookup(member) == obj {
		return ""
	}
	if importPath == e.pass.Pkg.Path() {
		e.Abandon()
		return ""
	}
	src := e.source(pos)
	for _, spec := range src.Imports {
		if pkg := e.pass.TypesInfo.PkgNameOf(spec); pkg != nil && pkg.Imported().Path() == importPath && e.Visible(pos, pkg) {
			return pkg.Name()
		}
	}
	added, ok := src.imports[importPath]
	if !ok {
		added.name = name
		for n := 2; e.lookup(pos, added.name) != nil || e.taken[added.name] || src.adds(added.name); n++ {
			added = newImport{name + strconv.Itoa(n), true}
		}
		src.imports[importPath] = added
	}
	if e.lookup(pos, added.name) != nil {
		e.Abandon()
	}
	return added.name
}

func (s *source) adds(name string) bool {
	for _, added := range s.imports {
		if added.name == name {
			return true
		}
	}
	return false
}

// updateImports adds the imports that the new code uses, and drops those
// whose every use the fix removes.
func (e *Editor) updateImports(src *source) {
	var edits []analysis.TextEdit
	written := map[string]bool{}
	for _, edit := range e.edits {
		if src.FileStart <= edit.Pos && edit.Pos <= src.FileEnd {
			edits = append(edits, edit)
			scan(string(edit.NewText), func(_ int, _ token.Token, lit string) { written[lit] = true })
		}
	}
	orphans := e.orphans(src, edits)
	dropped := func(spec ast.Spec) bool {
		pkg := e.pass.TypesInfo.PkgNameOf(spec.(*ast.ImportSpec))
		return orphans[pkg] && !written[pkg.Name()]
	}

	var home *ast.GenDecl // where new imports go
	var kept []ast.Spec
	for _, decl := range src.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		rest := slices.DeleteFunc(slices.Clone(decl.Specs), dropped)
		if len(rest) == 0 && len(decl.Specs) > 0 {
			e.deleteImport(src, decl)
			continue
		}
		for _, spec := range decl.Specs {
			if dropped(spec) {
				e.deleteImport(src, spec)
			}
		}
		// The comment above import "C" is code, and must stay with it.
		if home == nil && len(rest) > 0 && specPath(rest[0]) != "C" && src.endsLine(rest[len(rest)-1].End()) {
			home, kept = decl, rest
		}
	}

	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(src.imports)), func(path string) bool {
		return !written[src.imports[path].name]
	})
	if len(paths) > 0 {
		e.addImports(src, home, kept, paths)
	}
}

// orphans returns the imports that are used, but only by code that edits replace.
func (e *Editor) orphans(src *source, edits []analysis.TextEdit) map[*types.PkgName]bool {
	orphans := map[*types.PkgName]bool{}
	for n := range ast.Preorder(src.File) {
		id, _ := n.(*ast.Ident)
		if pkg, ok := e.pass.TypesInfo.Uses[id].(*types.PkgName); ok {
			if orphan, seen := orphans[pkg]; orphan || !seen {
				orphans[pkg] = slices.ContainsFunc(edits, func(edit analysis.TextEdit) bool {
					return edit.Pos <= id.Pos() && id.End() <= edit.End
				})
			}
		}
	}
	return orphans
}

func (e *Editor) deleteImport(src *source, n ast.Node) {
	if src.startsLine(n.Pos()) && src.endsLine(n.End()) {
		e.deleteLines(src.commentsAbove(n.Pos()), n.End())
	} else {
		e.Abandon()
	}
}

// addImports puts each path in its place among the kept specs of decl. The
// edits are small, so that those of several fixes merge.
func (e *Editor) addImports(src *source, decl *ast.GenDecl, kept []ast.Spec, paths []string) {
	if decl != nil && !decl.Lparen.IsValid() {
		e.splice(decl.Pos()+token.Pos(len("import")), kept[0].Pos(), " (\n\t")
		e.splice(src.lineEnd(decl.End()), src.nextLine(decl.End()), "\n)\n")
	}
	for _, path := range paths {
		text := strconv.Quote(path)
		if added := src.imports[path]; added.alias {
			text = added.name + " " + text
		}
		if decl == nil {
			end := src.lineEnd(src.Name.End())
			e.splice(end, end, "\n\nimport "+text)
			continue
		}
		var before, after ast.Spec // its neighbours in its own group
		for _, spec := range kept {
			switch {
			case isStandard(specPath(spec)) != isStandard(path):
			case specPath(spec) <= path:
				before = spec
			case after == nil:
				after = spec
			}
		}
		gap := "\n\t"
		if before == nil && after == nil {
			gap = "\n\n\t"
		}
		if before == nil && (after != nil || isStandard(path)) {
			pos := src.commentsAbove(cmp.Or(after, kept[0]).Pos())
			e.splice(pos, pos, text+gap)
		} else {
			pos := src.lineEnd(cmp.Or(before, kept[len(kept)-1]).End())
			e.splice(pos, pos, gap+text)
		}
	}
}

func specPath(spec ast.Spec) string {
	return strings.Trim(spec.(*ast.ImportSpec).Path.Value, "\"`")
}

func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}
