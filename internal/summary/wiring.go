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
	room    int  // for the effects of the value in hand
	cut     bool // effects were lost to a bound
	// imported is true when the values are another package's. Then all that
	// it could see is wanted: values in variables, and effects that no part bears on.
	imported bool
	seen     map[uint64]bool
	bound    map[boundFunc][]dependence
}

// A boundFunc is a function with its first parameters given.
type boundFunc struct {
	fn    *model.Func
	given int
}

func newWiring(e *engine) *wiring {
	return &wiring{engine: e, seen: make(map[uint64]bool), bound: make(map[boundFunc][]dependence)}
}

// function wires up the values that f builds or gets from a call.
func (w *wiring) function(f *body.Function) {
	w.cut = false
	defer func() { f.Incomplete = f.Incomplete || w.cut }()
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
	w.room = model.MaxWired
	if t.Kind == model.Object && !w.skips(t) && len(t.Args) == 0 {
		for _, fn := range w.methods(typ) {
			w.call(fn, site, w.settled(t))
		}
	}
	w.parts(t, site)
}

// skips reports whether t has been wired up by the function that made it.
func (w *wiring) skips(t *model.Term) bool { return (t.Origin != nil || t.Received) && !w.imported }

func (w *wiring) parts(t *model.Term, site *model.Site) {
	if w.skips(t) || t.Size == 1 && t.Kind != model.Closure || t.Kind == model.Selection || t.Kind == model.Computed || w.seen[t.Hash] {
		return
	}
	w.seen[t.Hash] = true
	switch t.Kind {
	case model.Closure:
		w.call(t.Func, site, t.Args...)
	case model.Boxed:
		if receiver := t.Unbox(); !w.skips(receiver) {
			for _, m := range t.Methods {
				if m.Func != nil {
					w.call(m.Func, site, w.settled(m.Receiver(receiver)))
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
	if name == nil || name.Pkg() == nil || !w.engine.Nearby(name.Pkg()) {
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
	return model.Opaque(object.Identity()).WithAll(slices.DeleteFunc(slices.Clone(object.Fields), func(f model.Field) bool {
		return w.engine.Changing(object.Class(), f.Key)
	}))
}

// call adds the effects of fn that depend on its first arguments.
func (w *wiring) call(fn *model.Func, site *model.Site, given ...*model.Term) {
	if w.imported && fn.Site != nil && !w.seen[fn.Site.Hash] {
		w.seen[fn.Site.Hash] = true
		w.effects = append(w.effects, fn.Effects...)
	}
	if !slices.ContainsFunc(given, (*model.Term).IsSet) {
		return
	}
	// A library's func is of interest only for the guards that it applies.
	if fn.Site == nil && !slices.ContainsFunc(fn.Effects, func(e *model.Effect) bool { return e.Path.Shape != 0 }) {
		return
	}
	key := model.Bind(fn, given...).Hash + 1
	if w.seen[key] {
		return
	}
	if w.seen[key] = true; w.room <= 0 {
		w.cut = true
		return
	}
	call := model.Call{Func: fn, Args: slices.Concat(given, laterArguments), Site: site}
	var effects []*model.Effect
	if fn.Site == nil {
		effects = slices.Clone(fn.Effects)
	}
	for _, d := range w.dependences(boundFunc{fn, len(given)}) {
		if t := call.Substitute(d.on); slices.ContainsFunc(t.Alternatives(), (*model.Term).IsSet) || t.IsZero() {
			effects = append(effects, d.effects...)
		}
	}
	// Rules judge the calls under a breaker together, so they come all or none.
	underBreaker := func(e *model.Effect) bool { return e.Under(model.Breaker) }
	if slices.ContainsFunc(effects, underBreaker) {
		effects = append(effects, slices.DeleteFunc(slices.Clone(fn.Effects), func(e *model.Effect) bool { return !underBreaker(e) })...)
	}
	head := model.Frame{Site: site, Callee: fn.Name, Marks: model.Wired}
	effects, complete := call.Translate(distinct(effects))
	w.cut, w.room = w.cut || !complete, w.room-len(effects)
	for _, e := range effects {
		w.effects = append(w.effects, &model.Effect{Op: e.Op, Path: head.Before(e.Path)})
	}
}

func distinct(effects []*model.Effect) []*model.Effect {
	seen := make(map[*model.Effect]bool, len(effects))
	return slices.DeleteFunc(effects, func(e *model.Effect) bool {
		repeated := seen[e]
		seen[e] = true
		return repeated
	})
}

// laterArguments stand for what a caller will pass, apart from the wiring function's own parameters.
var laterArguments = func() (params []*model.Term) {
	const first, count = 1000, 8
	for i := range count {
		params = append(params, model.Param(first+i))
	}
	return params
}()

// A dependence is a part of the given arguments, with the effects that it bears on.
type dependence struct {
	on      *model.Term
	effects []*model.Effect
}

func (w *wiring) dependences(b boundFunc) []dependence {
	all, ok := w.bound[b]
	if ok {
		return all
	}
	index := make(map[uint64]int)
	var visit func(t *model.Term, e *model.Effect)
	visit = func(t *model.Term, e *model.Effect) {
		root := t
		for root.Kind == model.Selection {
			root = root.Args[0]
		}
		switch {
		case !t.Open:
		case root.Kind != model.Parameter:
			for _, arg := range root.Args {
				visit(arg, e)
			}
			for _, f := range root.Fields {
				if f.Key != model.Arguments { // they matter only once the callee is known
					visit(f.Value, e)
				}
			}
		case int(root.Number) < b.given:
			if _, ok := index[t.Hash]; !ok {
				index[t.Hash], all = len(all), append(all, dependence{on: t})
			}
			d := &all[index[t.Hash]]
			d.effects = append(d.effects, e)
		}
	}
	for _, e := range b.fn.Effects {
		visit(e.Op, e)
		for l := range e.Path.Layers() {
			visit(l.Term, e)
		}
	}
	w.bound[b] = all
	return all
}
