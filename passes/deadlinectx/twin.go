package deadlinectx

import (
	"go/ast"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// twinSuffixes are what Go code adds to a name for the form that takes a context.
var twinSuffixes = []string{"Context", "WithContext", "Ctx", "WithCtx"}

// twinOf returns the function or method beside a call's callee that differs
// only by taking a context first. It is nil if there is none, or if the call is the twin's own.
func twinOf(p *rule.Pass, call *ast.CallExpr) *types.Func {
	if call == nil {
		return nil
	}
	callee, ok := typeutil.Callee(p.TypesInfo, call).(*types.Func)
	if !ok || callee.Pkg() == nil {
		return nil
	}
	for _, suffix := range twinSuffixes {
		found := callee.Pkg().Scope().Lookup(callee.Name() + suffix)
		if sel, ok := call.Fun.(*ast.SelectorExpr); ok && callee.Signature().Recv() != nil {
			found, _, _ = types.LookupFieldOrMethod(p.TypesInfo.TypeOf(sel.X), true, p.Pkg, callee.Name()+suffix)
		}
		if twin, ok := found.(*types.Func); ok && addsContext(twin.Signature(), callee.Signature()) {
			if decl := edit.Enclosing[*ast.FuncDecl](p.Pass, call.Pos()); decl == nil || decl.Name.Name != twin.Name() {
				return twin
			}
		}
	}
	return nil
}

func addsContext(twin, plain *types.Signature) bool {
	if twin.Params().Len() != plain.Params().Len()+1 || !catalog.IsContext(twin.Params().At(0).Type()) {
		return false
	}
	for i := range plain.Params().Len() {
		if !types.Identical(plain.Params().At(i).Type(), twin.Params().At(i+1).Type()) {
			return false
		}
	}
	return twin.Variadic() == plain.Variadic() && types.Identical(twin.Results(), plain.Results())
}

// wrapperCall returns the site of a call, on the way to the orphan, to a
// function that has a twin. That function is not at fault, but its caller is.
func (o *orphan) wrapperCall(p *rule.Pass) *model.Site {
	for _, f := range o.frames[o.holder:o.picker] {
		if twinOf(p, remedy.CallAt(p, f.Site)) != nil {
			return f.Site
		}
	}
	return nil
}

// twinName names the form that takes a context of the call at a site. It returns "" if there is none.
func twinName(p *rule.Pass, o *orphan, site *model.Site) string {
	call := remedy.CallAt(p, site)
	if twin := twinOf(p, call); twin != nil {
		return twin.Name()
	}
	template := o.source.Get(model.Twin).Name
	if template == "" || call == nil || !site.Is(o.source.Site) || typeutil.StaticCallee(p.TypesInfo, call) == nil {
		return ""
	}
	return calledInTemplate.FindStringSubmatch(template)[1]
}

// callTwin rewrites the call at a site to take a context.
func callTwin(s *supplier, o *orphan, site *model.Site) (title string, unsafe bool) {
	name, call := twinName(s.pass, o, site), remedy.CallAt(s.pass, site)
	switch {
	case name == "":
		return s.giveUp()
	case twinOf(s.pass, call) != nil:
		s.Insert(call.Fun.End(), strings.TrimPrefix(name, typeutil.Callee(s.pass.TypesInfo, call).Name()))
		s.InsertArg(call, 0, s.context(call.Pos()))
	default:
		s.Replace(call, expand(s, o.source.Get(model.Twin).Name, call))
	}
	switch o.Op.Class() {
	case model.HTTP, model.Dial, model.Handshake:
		return "Call " + name, false
	}
	// Cancellation will now cut short what may have to finish.
	writes, known := o.Op.Writes()
	return "Call " + name, writes || !known
}

var (
	placeholder      = regexp.MustCompile(`\$(ctx|x|\d|\{(.+?)\.(\w+)\})`)
	calledInTemplate = regexp.MustCompile(`(\w+)\(\$ctx`)
)

// expand fills in a model.Twin for a call.
func expand(s *supplier, template string, call *ast.CallExpr) string {
	return placeholder.ReplaceAllStringFunc(template, func(text string) string {
		parts := placeholder.FindStringSubmatch(text)
		i, err := strconv.Atoi(parts[1])
		sel, selects := call.Fun.(*ast.SelectorExpr)
		switch {
		case parts[1] == "ctx":
			return s.context(call.Pos())
		case parts[1] == "x" && selects:
			return s.Text(sel.X)
		case parts[2] != "":
			return s.Qualify(call.Pos(), parts[2], parts[3])
		case err == nil && i < len(call.Args):
			return s.Text(call.Args[i])
		}
		s.Abandon()
		return ""
	})
}
