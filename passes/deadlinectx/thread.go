package deadlinectx

import (
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/source"
)

// thread gives a function a context parameter, which it returns, and makes every caller pass one.
func (s *supplier) thread(decl *ast.FuncDecl) string {
	if name, ok := s.threaded[decl]; ok {
		return name
	}
	name := s.parameterName(decl)
	if s.threaded == nil {
		s.threaded = make(map[*ast.FuncDecl]string)
	}
	s.threaded[decl] = name
	param := name + " " + s.Qualify(decl.Pos(), "context", "Context")
	if params := decl.Type.Params; len(params.List) == 0 {
		s.Insert(params.Closing, param)
	} else {
		s.Insert(params.List[0].Pos(), param+", ")
	}
	index := rule.Shared(s.pass, indexCalls)
	for _, call := range index.callsOf(decl) {
		if index.supplies(call) {
			s.InsertArg(call, 0, s.context(call.Pos()))
		} else {
			s.InsertArg(call, 0, s.Qualify(call.Pos(), "context", "Background")+"()")
		}
	}
	return name
}

// parameterName returns "ctx" unless the function uses that name for something
// that cannot simply be assigned to the parameter.
func (s *supplier) parameterName(decl *ast.FuncDecl) string {
	const name = "ctx"
	info := s.pass.TypesInfo
	for n := range ast.Preorder(decl) {
		id, ok := n.(*ast.Ident)
		if !ok || id.Name != name {
			continue
		}
		v, ok := info.ObjectOf(id).(*types.Var)
		if ok && v.IsField() {
			continue
		}
		assign, _ := edit.Parent(s.pass.Pass, id).(*ast.AssignStmt)
		declares := info.Defs[id] != nil
		if !ok || v.Kind() != types.LocalVar || !catalog.IsContext(v.Type()) || declares && (assign == nil || len(assign.Lhs) == 1 && assign != s.yielding) {
			return s.Fresh(decl.Body.Rbrace, name)
		}
	}
	return name
}

// waits reports whether the function around a call waits for it in the normal
// course of things. Other calls keep the root context that they had.
func waits(p *rule.Pass, call *ast.CallExpr) bool {
	return !slices.ContainsFunc(edit.Path(p.Pass, call.Lparen), func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.GoStmt, *ast.DeferStmt:
			return true
		case *ast.FuncLit:
			// A callback that is given no context may run at any time.
			_, passed := edit.Parent(p.Pass, n).(*ast.CallExpr)
			return visibleContext(p, n.Body.Rbrace) == visibleContext(p, n.Pos()-1) && (!passed || n.Type.Results == nil)
		}
		return false
	})
}

// A callIndex knows the calls of the package's unexported functions.
type callIndex struct {
	pass  *rule.Pass
	calls map[*types.Func][]*ast.CallExpr
	// fixed holds the names whose signature must stay: those used as values,
	// declared by an interface, or mentioned in a file that is not being analysed.
	fixed   map[string]bool
	reached map[*ast.FuncDecl]bool
}

func indexCalls(p *rule.Pass) *callIndex {
	index := &callIndex{pass: p, calls: make(map[*types.Func][]*ast.CallExpr), fixed: unseenWords(p), reached: make(map[*ast.FuncDecl]bool)}
	for _, file := range p.Files {
		called := make(map[*ast.Ident]*ast.CallExpr)
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.CallExpr:
				if id := calledName(p, n); id != nil {
					called[id] = n
				}
			case *ast.Ident:
				index.add(n, called[n])
			}
		}
	}
	return index
}

// calledName returns the name by which a call gives a function its arguments one by one, or nil.
func calledName(p *rule.Pass, call *ast.CallExpr) *ast.Ident {
	if len(call.Args) == 1 {
		if _, spread := p.TypesInfo.TypeOf(call.Args[0]).(*types.Tuple); spread {
			return nil
		}
	}
	fun := ast.Unparen(call.Fun)
	switch instance := fun.(type) {
	case *ast.IndexExpr:
		fun = instance.X
	case *ast.IndexListExpr:
		fun = instance.X
	}
	if sel, ok := fun.(*ast.SelectorExpr); ok && !p.TypesInfo.Types[sel.X].IsType() {
		fun = sel.Sel
	}
	id, _ := fun.(*ast.Ident)
	return id
}

func (index *callIndex) add(id *ast.Ident, call *ast.CallExpr) {
	fn, ok := index.pass.TypesInfo.ObjectOf(id).(*types.Func)
	if !ok || fn.Exported() {
		return
	}
	recv := fn.Signature().Recv()
	switch {
	case recv != nil && types.IsInterface(recv.Type()), call == nil && index.pass.TypesInfo.Defs[id] == nil:
		index.fixed[fn.Name()] = true
	case call != nil:
		index.calls[fn.Origin()] = append(index.calls[fn.Origin()], call)
	}
}

var word = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// unseenWords returns the words in the package's tests and in its files for other platforms.
func unseenWords(p *rule.Pass) map[string]bool {
	words := make(map[string]bool)
	dir := source.Dir(p.Fset, p.Files)
	entries, _ := os.ReadDir(dir) // a package that is not on disk has no such files
	for _, entry := range entries {
		seen := func(file *ast.File) bool { return filepath.Base(source.Name(p.Fset, file)) == entry.Name() }
		if filepath.Ext(entry.Name()) != ".go" || slices.ContainsFunc(p.Files, seen) {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		for _, w := range word.FindAll(text, -1) {
			words[string(w)] = true
		}
	}
	return words
}

func (index *callIndex) callsOf(decl *ast.FuncDecl) []*ast.CallExpr {
	fn, _ := index.pass.TypesInfo.Defs[decl.Name].(*types.Func)
	return index.calls[fn]
}

// reachable reports whether a function can take another parameter, and some caller can be given a context to pass.
func (index *callIndex) reachable(decl *ast.FuncDecl) bool {
	if reached, ok := index.reached[decl]; ok {
		return reached
	}
	index.reached[decl] = false
	unnamed := len(decl.Type.Params.List) > 0 && decl.Type.Params.List[0].Names == nil
	index.reached[decl] = !unnamed && !index.fixed[decl.Name.Name] && slices.ContainsFunc(index.callsOf(decl), index.supplies)
	return index.reached[decl]
}

// supplies reports whether a call can pass its caller's context, and should.
func (index *callIndex) supplies(call *ast.CallExpr) bool {
	caller := edit.Enclosing[*ast.FuncDecl](index.pass.Pass, call.Pos())
	return waits(index.pass, call) && (visibleContext(index.pass, call.Pos()) != "" || caller != nil && index.reachable(caller))
}
