package permit

import (
	"cmp"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A carrier is a value by which a permit can be released: a func, a lease, or
// the object that came out of a pool.

// tries reports whether a call would release e on some path, whatever its conditions.
func (w *walk) tries(s *state, c call, e *entry) bool {
	if w.trial {
		return false
	}
	found, takers := w.found, w.takers
	w.found, w.takers, w.trial = new(Record), maps.Clone(takers), true
	defer func() { w.found, w.takers, w.trial = found, takers, false }()

	// A stand-in takes the marks of the trial.
	subject := entry{status: held, take: &Take{Move: e.take.Move, At: e.take.At}, move: e.move}
	subject.move.Weight = model.Anything
	s = s.clone()
	s.ledger, s.defers = []entry{subject}, nil
	w.invoke(s, c)
	return subject.take.Has(Released)
}

// A cover is a defer statement that may release the permit of a Take.
type cover struct {
	by   ssa.Instruction
	take *Take
}

// covered reports whether one of defers, on the same goroutine, sees to a permit.
func (w *walk) covered(defers []*deferred, s *state, e *entry, m manner) bool {
	return !w.trial && slices.ContainsFunc(defers, func(d *deferred) bool {
		if d.manner.goroutine != m.goroutine {
			return false
		}
		key := cover{d.instr, e.take}
		covers, known := w.covers[key]
		if !known {
			covers = w.tries(s, d.call, e)
			w.covers[key] = covers
		}
		return covers
	})
}

// releases reports whether t is or holds a func, or has a method, that releases e.
func (w *walk) releases(s *state, c call, t *model.Term, e *entry) bool {
	return s.fold(t).Contains(func(part *model.Term) bool {
		if part.Kind == model.Closure {
			return w.tries(s, c.through(part, "", nil), e)
		}
		return slices.ContainsFunc(w.boxed(part).Methods, func(m model.Method) bool {
			return w.tries(s, c.through(part, m.Name, nil), e)
		})
	})
}

// carries reports whether t may be a carrier of e.
func (w *walk) carries(s *state, c call, t *model.Term, e *entry) bool {
	t = s.fold(t)
	if t.Contains(e.cameWith) || e.move.Item != nil && t.Contains(func(part *model.Term) bool { return model.Same(part, e.move.Item) }) {
		return true
	}
	if t.Kind == model.Closure {
		return w.releases(s, c, t, e) || slices.ContainsFunc(t.Args, func(variable *model.Term) bool {
			bound := s.fold(variable)
			return bound.Kind != model.Closure && w.carries(s, c, bound, e)
		})
	}
	return t.IsSet() && !t.Lasting() && (holdsOwner(t, e.move.On) || w.releases(s, c, t, e))
}

// noteReleaser remembers the func that the call at a point has returned with its
// permits. The callee has seen it release them, which its own summary may not show.
func (s *state) noteReleaser(at *Point) {
	i := slices.IndexFunc(s.results, func(t *model.Term) bool { return t.Kind == model.Closure })
	for _, e := range s.holding() {
		if i >= 0 && e.move.Carried && e.take.At == at {
			e.releaser = s.results[i]
		}
	}
}

// cameWith reports whether t is the func that was returned with e.
func (e *entry) cameWith(t *model.Term) bool { return e.releaser != nil && identical(t, e.releaser) }

// trustReleaser leaves the permits that are still held to c, if it calls the func that they came with.
func (s *state) trustReleaser(c call) {
	for _, e := range s.holding() {
		if e.cameWith(c.callee) {
			e.Escaped = c.at
		}
	}
}

// holdsOwner reports whether t has a field that is a semaphore or leads to it.
func holdsOwner(t, semaphore *model.Term) bool {
	return t.Contains(func(part *model.Term) bool {
		return slices.ContainsFunc(part.Fields, func(f model.Field) bool { return leadsTo(f.Value, semaphore) })
	})
}

func leadsTo(t, semaphore *model.Term) bool {
	return model.Same(t, semaphore) || semaphore.Kind == model.Selection && leadsTo(t, semaphore.Args[0])
}

// noteType remembers the type of an object that the walk sees being made.
func (w *walk) noteType(object *model.Term, t types.Type) {
	if named, ok := types.Unalias(body.Deref(t)).(*types.Named); ok && named.NumMethods() > 0 {
		w.types[object.Identity()] = named.Origin()
	}
}

// boxed returns an object that the walk has seen being made, with those of its
// methods that may release a permit. Any other value is returned as it is.
func (w *walk) boxed(t *model.Term) *model.Term {
	named := w.types[t.Identity()]
	if named == nil || t.Unbox().Kind != model.Object {
		return t
	}
	methods := slices.Clone(t.Methods)
	for method := range named.Methods() {
		if method.Signature().Params().Len() > 1 || slices.ContainsFunc(methods, func(m model.Method) bool { return m.Name == method.Name() }) {
			continue
		}
		if fn := w.root.Package.Func(method); fn != nil && (fn.Complete().Permits.Outcomes != nil || callsField(fn)) {
			methods = append(methods, model.Method{Name: method.Name(), Func: fn})
		}
	}
	if len(methods) == 0 {
		return t
	}
	return model.Box(t, methods)
}

// callsField reports whether a method calls a func that its receiver holds.
func callsField(fn *model.Func) bool {
	return slices.ContainsFunc(fn.Effects, func(e *model.Effect) bool {
		callee := e.Op.Get(model.Callee)
		return callee.Kind == model.Selection && model.Same(callee.Args[0], model.Param(0)) && e.Op.Get(model.MethodName).IsZero()
	})
}

// escape records that t is given to code that the walk does not follow.
// Code that is not known at all needs only the semaphore to release a permit.
func (w *walk) escape(s *state, c call, t *model.Term, unknown bool) {
	for _, e := range s.holding() {
		if unknown && model.Same(t, e.move.On) || w.carries(s, c, t, e) {
			e.Escaped, e.escapes = c.at, append(slices.Clip(e.escapes), c.at)
		}
	}
}

// publish records that instr stores or sends t where other code will see it.
func (w *walk) publish(s *state, fr *frame, instr ssa.Instruction, t *model.Term) {
	c := w.pretend(fr, instr)
	for _, e := range s.holding() {
		e.Published = true
		if w.carries(s, c, t, e) {
			e.Escaped = c.at
		}
	}
}

// pretend returns a call at instr, through which funcs can be tried.
func (w *walk) pretend(fr *frame, instr ssa.Instruction) call {
	return call{frame: fr, instr: instr, at: w.point(fr, instr), manner: manner{deferred: cmp.Or(fr.deferred, w.point(fr, instr))}, indirect: true}
}
