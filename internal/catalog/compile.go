package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"slices"

	"github.com/resillint/resillint/internal/model"
)

// mostResults is how many results an entry takes over from the call it is the same as.
const mostResults = 3

// A compiler turns the expressions of one entry into terms. After the first
// error it yields unknown terms.
type compiler struct {
	lib    *Library
	params []string
	active []string // names being compiled, to catch a cycle
	err    error
}

func (c *compiler) failf(format string, args ...any) *model.Term {
	c.err = cmp.Or(c.err, fmt.Errorf(format, args...))
	return model.Anything
}

// within compiles the entry called name, and blames it for any error.
func (c *compiler) within(name string, params []string, compile func(*compiler)) {
	if slices.Contains(c.active, name) {
		c.failf("%s is defined in terms of itself", name)
		return
	}
	inner := &compiler{lib: c.lib, params: params, active: append(slices.Clip(c.active), name)}
	if compile(inner); inner.err != nil {
		c.failf("%s: %w", name, inner.err)
	}
}

func (l *Library) compile() error {
	c := &compiler{lib: l}
	for _, name := range slices.Sorted(maps.Keys(l.described.Types)) {
		c.within(name, []string{"x"}, func(c *compiler) { l.Types[name] = c.typeOf(l.described.Types[name]) })
	}
	for _, name := range slices.Sorted(maps.Keys(l.described.Variables)) {
		c.variable(name)
	}
	for _, name := range slices.Sorted(maps.Keys(l.Functions)) {
		for _, e := range l.Functions[name] {
			c.function(e)
		}
	}
	return c.err
}

func (c *compiler) typeOf(d TypeDescription) *Type {
	t := &Type{Request: d.Request, Spelled: d.Spelled, Role: d.Role}
	if d.Zero != "" {
		t.Zero = c.term(c.parse(d.Zero))
	}
	if d.Given != "" {
		t.given = &model.Func{Results: []*model.Term{c.term(c.parse(d.Given))}}
	}
	if d.Context != "" {
		t.context = &model.Func{Results: []*model.Term{c.term(c.parse(d.Context))}}
	}
	return t
}

func (c *compiler) variable(name string) *model.Term {
	if c.lib.Variables[name] == nil {
		c.within(name, nil, func(c *compiler) {
			value := c.term(c.parse(c.lib.described.Variables[name]))
			c.lib.Variables[name] = value.FoundIn(model.Variable(c.lib.Path+"."+name), nil)
		})
	}
	return cmp.Or(c.lib.Variables[name], model.Anything)
}

func (c *compiler) function(e *Entry) *model.Func {
	if e.summary != nil {
		return e.summary
	}
	fn := &model.Func{Name: c.lib.Path + "." + e.Name}
	c.within(e.Name, e.Params, func(c *compiler) {
		var guards []*model.Term
		for _, text := range e.Under {
			guards = append(guards, c.term(c.parse(text)))
		}
		for _, text := range e.Does {
			fn.Effects = append(fn.Effects, c.effects(c.parse(text), guards)...)
		}
		for _, text := range e.Returns {
			fn.Results = append(fn.Results, c.term(c.parse(text)))
		}
		if e.Same != "" {
			call := c.parse(e.Same)
			fn.Effects = append(fn.Effects, c.effects(call, guards)...)
			for i := len(fn.Results); i < mostResults; i++ {
				fn.Results = append(fn.Results, c.result(i, call))
			}
		}
		for _, name := range slices.Sorted(maps.Keys(e.Updates)) {
			i := slices.Index(e.Params, name)
			if i < 0 {
				c.failf("updates %q, which is not a parameter", name)
			}
			fn.Updates = append(fn.Updates, model.Update{Param: i, Value: c.term(c.parse(e.Updates[name]))})
		}
		fn.Errors = c.errorSummary(e.Errors)
		e.summary = fn
	})
	return fn
}

// effects compiles one item of "does".
func (c *compiler) effects(x ast.Expr, guards []*model.Term) []*model.Effect {
	var op *model.Term
	switch name, args := builtinCall(x); {
	case name == "under" && len(args) > 0:
		last := len(args) - 1
		return c.effects(args[last], slices.Concat(guards, c.terms(args[:last])))
	case name == "unless" && len(args) == 2:
		op = c.term(args[1])
		for _, f := range model.CallTo(c.call(args[0])) {
			op = op.With(f.Key, f.Value)
		}
	case isCall(x):
		op = c.opaqueCall(x)
	default:
		op = c.term(x)
	}
	if op.Kind != model.Object {
		c.err = cmp.Or(c.err, errors.New(`an item of "does" must be an operation or a call`))
		return nil
	}
	effects, _ := model.Perform(op, nil, guards...) // an entry is far below the bounds
	return effects
}

// opaqueCall compiles a call to a func that the library is given. It is taken
// to be fallible, and to run under its first argument that is a context.
func (c *compiler) opaqueCall(x ast.Expr) *model.Term {
	callee, method, args := c.call(x)
	fields := append(model.CallTo(callee, method, args), model.Fallible.Is(model.True))
	ctx := slices.Index(c.params, "ctx")
	for _, arg := range args {
		if source := model.Source(arg); arg.Class() == model.Derived || ctx >= 0 && model.Equal(source, model.Param(ctx)) {
			fields = append(fields, model.Context.Is(arg))
			break
		} else if arg.Has(model.Context) {
			fields = append(fields, model.Context.Is(arg.Get(model.Context)))
			break
		}
	}
	return model.New(model.OpaqueCall, nil, fields...)
}
