package summary

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A wiring finds what the methods and closures of a value will do, now that
// the value's parts are known. Nothing in the package need call them: a
// constructor that injects a retrying client into a retrying service has
// completed the evidence.
type wiring struct {
	engine  *engine
	effects []*model.Effect
	lasting bool // also wire values found in variables, which their own package has done
	seen    map[uint64]bool
	bound   map[boundFunc][]*model.Effect
}

// A boundFunc is a function with its first parameters given.
type boundFunc struct {
	fn    *model.Func
	given int
}

func newWiring(e *engine) *wiring {
	return &wiring{engine: e, seen: make(map[uint64]bool), bound: make(map[boundFunc][]*model.Effect)}
}

// function wires up the values that f builds or gets from a call.
func (w *wiring) function(f *body.Function) {
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			v, ok := instr.(ssa.Value)
			if !ok || !mayBehave(v.Type()) {
				continue
			}
			pos := v.Pos()
			switch v := v.(type) {
			case *ssa.Extract:
				pos = v.Tuple.Pos()
			case *ssa.Alloc, *ssa.Call:
			default:
				continue
			}
			w.value(f.Term(v, nil), v.Type(), f.Site(pos))
		}
	}
}

func mayBehave(t types.Type) bool {
	switch body.Deref(t).Underlying().(type) {
	case *types.Struct, *types.Signature, *types.Interface:
		return !body.IsError(t) && !catalog.IsContext(t)
	}
	return false
}

// value wires up t, of static type typ, and all that it holds.
func (w *wiring) value(t *model.Term, typ types.Type, site *model.Site) {
	if t.Kind == model.Object && !w.skips(t) && len(t.Args) == 0 {
		for _, fn := range w.methods(typ) {
			w.call(fn, site, w.settled(t))
		}
	}
	w.parts(t, site)
}

func (w *wiring) skips(t *model.Term) bool { return t.Origin != nil && !w.lasting }

func (w *wiring) parts(t *model.Term, site *model.Site) {
	if w.skips(t) || t.Size == 1 || t.Kind == model.Selection || t.Kind == model.Computed || w.seen[t.Hash] {
		return
	}
	w.seen[t.Hash] = true
	switch t.Kind {
	case model.Closure:
		w.call(t.Func, site, t.Args...)
	case model.Boxed:
		if receiver := t.Unbox(); !w.skips(receiver) {
			for _, m := range t.Methods {
				if m.Func != nil && len(m.Embedded) == 0 {
					w.call(m.Func, site, w.settled(receiver))
				}
			}
		}
	}
	for _, arg := range t.Args {
		w.parts(arg, site)
	}
	for _, f := range t.Fields {
		if f.Key.IsMethod() && f.Value.Kind == model.Closure {
			w.call(f.Value.Func, site, append(slices.Clip(f.Value.Args), t)...)
		} else {
			w.parts(f.Value, site)
		}
	}
}

// methods returns the summaries of a type's own methods, if it is of the user's own code.
func (w *wiring) methods(t types.Type) []*model.Func {
	name := catalog.TypeName(t)
	if name == nil || name.Pkg() == nil || !w.engine.nearby(name.Pkg()) {
		return nil
	}
	var summaries []*model.Func
	for method := range name.Type().(*types.Named).Methods() {
		if fn := w.engine.Func(method); fn != nil {
			summaries = append(summaries, fn)
		}
	}
	return summaries
}

// settled returns a new object without what may be filled in or changed before its methods run.
func (w *wiring) settled(object *model.Term) *model.Term {
	if object.Kind != model.Object || len(object.Args) > 0 {
		return object
	}
	t := model.Opaque(object.Identity())
	for _, f := range object.Fields {
		if !w.engine.Changing(object.Class(), f.Key) {
			t = t.With(f.Key, f.Value)
		}
	}
	return t
}

// call adds the effects of fn that depend on its first arguments.
func (w *wiring) call(fn *model.Func, site *model.Site, given ...*model.Term) {
	if !slices.ContainsFunc(given, (*model.Term).IsSet) {
		return
	}
	effects := w.dependent(boundFunc{fn, len(given)})
	key := model.Bind(fn, given...).Hash + 1
	if len(effects) == 0 || w.seen[key] {
		return
	}
	w.seen[key] = true
	call := model.Call{Func: fn, Args: slices.Concat(given, laterArguments), Site: site}
	head := model.Frame{Site: site, Callee: fn.Name, Marks: model.Wired}
	for _, e := range call.Translate(effects) {
		w.effects = append(w.effects, &model.Effect{Op: e.Op, Path: head.Before(e.Path)})
	}
}

// laterArguments stand for what a caller will pass, apart from the wiring function's own parameters.
var laterArguments = func() (params []*model.Term) {
	const first, count = 1000, 8
	for i := range count {
		params = append(params, model.Param(first+i))
	}
	return params
}()

func (w *wiring) dependent(b boundFunc) []*model.Effect {
	effects, ok := w.bound[b]
	if ok {
		return effects
	}
	mentions := func(t *model.Term) bool {
		return t.Open && t.Contains(func(t *model.Term) bool { return t.Kind == model.Parameter && int(t.Number) < b.given })
	}
	for _, e := range b.fn.Effects {
		depends := mentions(e.Op)
		for l := range e.Path.Layers() {
			depends = depends || mentions(l.Term)
		}
		// A library's func is of interest only for the guards that it applies.
		if depends && (b.fn.Site != nil || e.Path.Shape != 0) {
			effects = append(effects, e)
		}
	}
	w.bound[b] = effects
	return effects
}
