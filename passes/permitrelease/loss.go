package permitrelease

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/permit"
)

// losses returns the ends at which t's permit is lost for good.
func (v *survey) losses(t take) []permit.End {
	if drains(t) || v.internalToCallee(t) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Ends), func(e permit.End) bool { return !v.abandons(t, e) || v.excused(t, e) })
}

// abandons reports whether a path is done with a permit that nobody is told to release.
func (v *survey) abandons(t take, e permit.End) bool {
	switch e.Kind {
	case permit.Kept:
		return e.Refused != nil || e.Unannounced || e.Fails || v.forgotten(t, e)
	case permit.Repeated, permit.Stranded:
		return e.Refused != nil || t.Has(permit.Released) || (e.Busy || e.Published) && v.forgotten(t, e)
	}
	return false
}

// excused reports whether an abandoned permit does no harm, or may not be abandoned after all.
func (v *survey) excused(t take, e permit.End) bool {
	switch {
	case t.Batch && (!e.Sure || !e.Final):
		return true // two turns cannot show whether the loops match
	case e.Kind == permit.Kept && isLocal(t.Known):
		return true // nobody can acquire it again
	case e.Kind == permit.Kept && v.fillsQuota(t, e):
		return true
	case e.Published && e.Refused == nil && !e.Sure && v.mayBeReleasedElsewhere(t.Take):
		return true // whoever sees what was published takes over
	case t.Item != nil && !e.Sure && !defersRelease(t.Take):
		return !t.Proven || !v.stocked(t.Take) // a queue whose consumer puts some items back
	}
	return !t.Proven && t.Kind == model.Slots && e.Kind != permit.Kept // a signal
}

// internalToCallee reports whether t is a call to another package that gives no
// way to release its permit. That package sees to it, as a batcher does when it flushes.
func (v *survey) internalToCallee(t take) bool {
	call, ok := t.At.Instr.(ssa.CallInstruction)
	if !ok || t.Hops == 0 || t.Carried || t.Item != nil || t.Has(permit.Released) || v.Summary.Owns(t.Site) {
		return false
	}
	if call.Common().IsInvoke() {
		// One that is given the work to do holds its permit for that, and no longer.
		return slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool { _, work := arg.(*ssa.MakeClosure); return work })
	}
	callee := body.Callee(call.Common())
	if callee == nil || isPublic(t.Family) || slices.ContainsFunc(v.strays, func(s stray) bool { return s.Family == t.Family }) {
		return false
	}
	return !slices.ContainsFunc(siblings(callee), func(fn *types.Func) bool {
		return fn.Exported() && permit.Undoes(v.Summary.Bodies().Func(fn), t.Take)
	})
}

// siblings returns the methods of fn's receiver, or else the functions of its package.
func siblings(fn *types.Func) []*types.Func {
	var all []*types.Func
	if recv := fn.Signature().Recv(); recv != nil {
		for selection := range types.NewMethodSet(types.NewPointer(body.Deref(recv.Type()))).Methods() {
			all = append(all, selection.Obj().(*types.Func).Origin())
		}
		return all
	}
	for _, name := range fn.Pkg().Scope().Names() {
		if other, ok := fn.Pkg().Scope().Lookup(name).(*types.Func); ok {
			all = append(all, other)
		}
	}
	return all
}

// fillsQuota reports whether a path that succeeds counts something for good, as
// a cap on distinct keys does. No work runs under such a count, and it goes down
// only to correct a step: at once, or on the way to the same return.
func (v *survey) fillsQuota(t take, e permit.End) bool {
	inFlight := func(other permit.End) bool {
		return other.Worked || other.Kind == permit.Released && (other.Deferred() || other.Owner != nil || other.Busy && e.Final && e.Unannounced)
	}
	return t.Kind == model.Count && !e.Fails && !t.Carried && !t.inHandler() && !t.Any(inFlight) && !v.mayBeReleasedElsewhere(t.Take)
}

// inHandler reports whether t's function answers a request, so that no caller takes over from it.
func (t take) inHandler() bool {
	sig := t.function.SSA.Signature
	return t.function.Marks&model.InRequest != 0 && sig.Results().Len() == 0 && sig.Params().Len() > 1
}

// forgotten reports whether nobody can be meant to release a permit that is held
// when its function succeeds. Otherwise that function is a wrapper.
func (v *survey) forgotten(t take, e permit.End) bool {
	elsewhere := v.mayBeReleasedElsewhere(t.Take)
	switch {
	case t.Carried:
		return !elsewhere || e.Worked || !e.Published
	case t.inHandler() && e.Busy:
		return !elsewhere || !e.Published
	case elsewhere || !t.Proven || v.releasedByCallers(t.Take):
		return false
	case v.isPrivate(t.Take):
		return e.Busy || e.Published
	}
	return e.Worked && permit.OnlyReports(t.function.SSA.Signature) || isLocal(t.Known)
}

// isLocal reports whether a semaphore is made by the function that uses it.
func isLocal(semaphore *model.Term) bool {
	return semaphore.Kind == model.Object && !semaphore.Lasting()
}

// drains reports whether t takes the whole semaphore and keeps it, as a join or at shutdown.
func drains(t take) bool {
	if t.Has(permit.Released, permit.Returned) || t.Carried {
		return false
	}
	capacity := t.Known.Get(model.Capacity)
	works := t.Any(func(e permit.End) bool { return e.Worked })
	switch one := model.Same(t.Weight, model.True); {
	case model.Same(t.Weight, capacity):
		return !one || !works
	case one: // a loop that does nothing else
		return t.Has(permit.Repeated) && !t.Any(func(e permit.End) bool { return e.Kind == permit.Repeated && (e.Busy || e.Published) })
	case t.Weight.Kind == model.Integer:
		return capacity.Kind != model.Integer
	case t.Weight.Kind == model.Unknown:
		// A function that either hands something on or turns it down has weighed that.
		admits := t.Any(func(e permit.End) bool { return e.Published && !e.Fails }) &&
			t.Any(func(e permit.End) bool { return e.Sure && !e.Published && !e.Busy })
		return !works && !admits
	}
	// A weight that the caller chooses is a share, and one kept in a field may be the whole.
	return t.Weight.Kind != model.Parameter
}
