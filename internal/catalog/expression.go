package catalog

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"time"

	"github.com/resillint/resillint/internal/model"
)

var constants = map[string]*model.Term{
	"_": model.Anything, "nil": model.Nothing, "false": model.Nothing, "true": model.True,
	"ns": model.Int(1), "ms": model.Int(int64(time.Millisecond)), "s": model.Int(int64(time.Second)),
	"minute": model.Int(int64(time.Minute)), "h": model.Int(int64(time.Hour)),
}

// operands is the number of arguments of each operator that is written as a call.
var operands = map[model.Operator]int{
	model.Default: 2, model.If: 3, model.Length: 1, model.Min: 2, model.Max: 2, model.Concat: 2,
	model.Reverse: 1, model.IsClass: 2, model.Find: 2, model.Pick: 2, model.Merge: 2, model.Apply: 3, model.Wrap: 3,
}

func (c *compiler) parse(text string) ast.Expr {
	x, err := parser.ParseExpr(text)
	if err != nil {
		c.failf("%q: %w", text, err)
		return ast.NewIdent("_")
	}
	return x
}

func (c *compiler) terms(xs []ast.Expr) []*model.Term {
	terms := make([]*model.Term, len(xs))
	for i, x := range xs {
		terms[i] = c.term(x)
	}
	return terms
}

func (c *compiler) term(x ast.Expr) *model.Term {
	switch x := ast.Unparen(x).(type) {
	case *ast.BasicLit:
		if n, err := strconv.ParseInt(x.Value, 0, 64); err == nil {
			return model.Int(n)
		}
		if s, err := strconv.Unquote(x.Value); err == nil {
			return model.Str(s)
		}
	case *ast.Ident:
		return c.named(x.Name)
	case *ast.SelectorExpr:
		if c.isEntry(x) {
			return c.named(types.ExprString(x))
		}
		return c.term(x.X).Get(keyOf(x.Sel))
	case *ast.IndexExpr:
		return c.term(x.X).Get(c.key(x.Index))
	case *ast.UnaryExpr:
		switch x.Op {
		case token.SUB:
			return model.Compute("-", model.Nothing, c.term(x.X))
		case token.NOT:
			return model.Compute(model.If, c.term(x.X), model.Nothing, model.True)
		}
	case *ast.BinaryExpr:
		if op := model.Operator(x.Op.String()); op.IsArithmetic() {
			return model.Compute(op, c.term(x.X), c.term(x.Y))
		}
	case *ast.CompositeLit:
		return c.object(x)
	case *ast.CallExpr:
		return c.application(x)
	}
	return c.failf("cannot understand %s", types.ExprString(x))
}

func (c *compiler) named(name string) *model.Term {
	if i := slices.Index(c.params, name); i >= 0 && name != "_" {
		return model.Param(i)
	}
	if t, ok := constants[name]; ok {
		return t
	}
	if entries := c.lib.Functions[name]; len(entries) > 0 {
		return model.Bind(c.function(entries[0]))
	}
	if _, ok := c.lib.described.Variables[name]; ok {
		return c.variable(name)
	}
	return c.failf("%s is not a parameter, function or variable", name)
}

// isEntry reports whether x is the name of a method of this library.
func (c *compiler) isEntry(x *ast.SelectorExpr) bool {
	receiver, ok := x.X.(*ast.Ident)
	return ok && !slices.Contains(c.params, receiver.Name) && c.lib.Functions[types.ExprString(x)] != nil
}

func keyOf(id *ast.Ident) model.Key {
	if id.IsExported() {
		return model.Key(id.Name)
	}
	return model.Key("." + id.Name)
}

// key compiles an index, or a quoted key.
func (c *compiler) key(x ast.Expr) model.Key {
	t := c.term(x)
	if i, ok := t.Int(); ok {
		return model.Index(int(i))
	}
	if t.Kind == model.Text {
		return model.Key(t.Name)
	}
	return model.Element
}

func (c *compiler) object(x *ast.CompositeLit) *model.Term {
	class, ok := x.Type.(*ast.Ident)
	if !ok {
		return c.failf("an object starts with the name of its class")
	}
	var fields []model.Field
	for _, elem := range x.Elts {
		pair, ok := elem.(*ast.KeyValueExpr)
		if !ok {
			return c.failf("%s in %s has no key", types.ExprString(elem), class.Name)
		}
		if id, ok := pair.Key.(*ast.Ident); ok {
			fields = append(fields, keyOf(id).Is(c.term(pair.Value)))
		} else {
			fields = append(fields, c.key(pair.Key).Is(c.term(pair.Value)))
		}
	}
	return model.New(model.Class(class.Name), nil, fields...)
}

func isCall(x ast.Expr) bool {
	_, ok := x.(*ast.CallExpr)
	return ok
}

// builtinCall splits a call of a bare name.
func builtinCall(x ast.Expr) (name string, args []ast.Expr) {
	if call, ok := x.(*ast.CallExpr); ok {
		if id, ok := call.Fun.(*ast.Ident); ok {
			return id.Name, call.Args
		}
	}
	return "", nil
}

func (c *compiler) application(x *ast.CallExpr) *model.Term {
	name, args := builtinCall(x)
	if n, ok := operands[model.Operator(name)]; ok {
		if len(args) != n {
			return c.failf("%s takes %d arguments", name, n)
		}
		return model.Compute(model.Operator(name), c.terms(args)...)
	}
	switch {
	case name == "list":
		return model.ListOf(c.terms(args)...)
	case name == "variable" && len(args) == 1:
		return model.Variable(c.term(args[0]).Name)
	case name == "from" && len(args) == 2:
		return c.imported(c.term(args[0]).Name, c.term(args[1]).Name)
	case name == "result" && len(args) == 2:
		return c.result(int(c.term(args[0]).Number), args[1])
	case name == "with" && len(args) == 2:
		return c.term(args[0]).WithAll(c.term(args[1]).Fields)
	case name == "bind" && len(args) > 0:
		if fn := c.term(args[0]); fn.Kind == model.Closure {
			return model.Bind(fn.Func, slices.Concat(fn.Args, c.terms(args[1:]))...)
		}
		return c.failf("bind takes an entry of the catalog")
	}
	return c.result(0, x)
}

func (c *compiler) imported(path, name string) *model.Term {
	if path == c.lib.Path {
		return c.named(name)
	}
	if l := builtin(path); l != nil {
		if entries := l.Functions[name]; len(entries) > 0 {
			return model.Bind(entries[0].summary)
		}
		if t := l.Variables[name]; t != nil {
			return t
		}
	}
	return c.failf("the catalog has no %s.%s", path, name)
}

func (c *compiler) result(index int, call ast.Expr) *model.Term {
	callee, method, args := c.call(call)
	return model.ResultAt(nil, index, callee, method, args)
}

func (c *compiler) call(x ast.Expr) (callee *model.Term, method string, args []*model.Term) {
	call, ok := x.(*ast.CallExpr)
	if !ok {
		return c.failf("%s is not a call", types.ExprString(x)), "", nil
	}
	args = c.terms(call.Args)
	if name, _ := builtinCall(x); name == "call" && len(args) > 0 {
		return args[0], "", args[1:]
	}
	if sel, ok := call.Fun.(*ast.SelectorExpr); ok && sel.Sel.IsExported() && !c.isEntry(sel) {
		return c.term(sel.X), sel.Sel.Name, args
	}
	return c.term(call.Fun), "", args
}
