package deadlinectx

import (
	"cmp"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary"
)

// An orphan is an operation that no caller's context can end.
type orphan struct {
	*model.Effect
	source *model.Term // its Root, NoContext or Uncancel

	// frames lead to it from where the request starts, if there is one.
	frames []*model.Frame
	// picker is the index of the frame that should have passed a context on, and
	// holder that of the last up to there which has one, or -1.
	picker, holder int
	// made is where the picker's function comes by the source, unless it finds it in a variable.
	made *model.Site

	inRequest bool
	apart     bool // it runs on a goroutine of its own, or once for many callers
	marks     model.Mark
}

var noContext = model.New(model.NoContext, nil)

// orphanSource returns the source of an operation that no caller's context can end, or nil.
func orphanSource(op *model.Term) *model.Term {
	source := noContext
	if ctx := op.RunsUnder(); ctx != nil {
		source = model.Source(ctx)
	} else if op.Class() != model.Read && pause(op) == nil {
		return nil
	}
	if class := source.Class(); class != model.Root && class != model.NoContext && class != model.Uncancel || op.Class() == model.Keep {
		return nil
	}
	return source
}

// newOrphan returns nil if nothing but wiring leads to the operation.
func newOrphan(e *model.Effect, source *model.Term) *orphan {
	o := &orphan{Effect: e, source: source, made: cmp.Or(source.Via, source.Site), frames: make([]*model.Frame, 0, e.Path.Depth)}
	if source.Origin != nil {
		o.made = nil
	}
	for f := range e.Path.All() {
		o.follow(f)
	}
	if len(o.frames) == 0 {
		return nil
	}
	o.locate()
	return o
}

// follow adds the next frame of the path. What comes before a request is its wiring, and says nothing of it.
func (o *orphan) follow(f *model.Frame) {
	if f.Marks&model.InRequest != 0 && !o.inRequest {
		o.restart()
		o.inRequest = true
	}
	o.frames, o.marks = append(o.frames, f), o.marks|f.Marks
	if f.Marks&model.Wired != 0 {
		o.restart()
	}
	for _, g := range f.Guards {
		if g.Class() == model.Entry {
			o.restart()
			o.inRequest = true
		}
		o.apart = o.apart || g.Detaches() || g.Class() == model.Once
	}
}

func (o *orphan) restart() {
	if slices.ContainsFunc(o.frames, o.makes) {
		o.made = nil
	}
	o.frames, o.marks, o.apart = o.frames[:0], 0, false
}

func (o *orphan) makes(f *model.Frame) bool { return model.SameFunction(f.Site, o.made) }

func (o *orphan) locate() {
	o.picker = len(o.frames) - 1
	if o.source != noContext {
		o.picker = lastIndex(o.frames, marked(model.OwnContext))
	}
	if o.picker < 0 {
		// The context was picked before the request, and handed down as if it were the request's.
		o.picker, o.holder, o.made = 0, -1, nil
		return
	}
	if maker := lastIndex(o.frames[:o.picker+1], o.makes); maker >= 0 {
		o.picker = maker
	} else {
		o.made = nil
	}
	o.holder = lastIndex(o.frames[:o.picker+1], marked(model.HasContext))
}

// call returns the call that is not given the caller's context.
func (o *orphan) call() *model.Frame { return o.frames[o.picker] }

// inScope reports whether the function that makes the call has a context.
func (o *orphan) inScope() bool {
	return o.holder >= 0 && model.SameFunction(o.frames[o.holder].Site, o.call().Site)
}

// atHand reports whether a context is in scope, or a caller on the request path has one.
func (o *orphan) atHand() bool {
	return o.holder >= 0 && o.source.Class() != model.Uncancel && (o.inRequest || o.inScope())
}

// intended reports whether the code shows why it does without the caller's context.
func (o *orphan) intended() bool {
	if o.apart || o.marks&(model.Deferred|model.AfterDone|model.Kept|model.Interruptible) != 0 {
		return true
	}
	// A read undoes nothing and completes nothing.
	writes, known := o.Op.Writes()
	return o.marks&(model.OnError|model.AfterWrite) != 0 && (writes || !known)
}

// looped reports whether a loop repeats the operation while the context is at hand.
func (o *orphan) looped() bool {
	return o.holder >= 0 && o.frames[o.holder].AllMarks&model.Looped != 0
}

// hasOwnTimeout reports whether the operation runs under a root context that has been given a limit.
func (o *orphan) hasOwnTimeout() bool {
	return o.source.Class() == model.Root && !model.Endless(o.Op.RunsUnder())
}

// storedRoot reports whether the operation runs under a root context that its function finds in a field or a variable.
func (o *orphan) storedRoot() bool { return o.source.Class() == model.Root && o.source.Origin != nil }

// unseen reports whether the operation is a call of which nothing is known.
func (o *orphan) unseen() bool { return o.Op.Class() == model.OpaqueCall && !o.Op.Has(model.Stub) }

// dropped reports whether a context that is at hand should have been used.
func (o *orphan) dropped() bool { return o.atHand() && !o.intended() }

// hazard places the orphan alike for every rule, so that one bug draws one finding.
func (o *orphan) hazard() *summary.Hazard[*orphan] {
	at := cmp.Or(o.made, o.call().Site)
	if o.source.Class() == model.NoContext && o.Op.Class() == model.HTTP {
		at = o.call().Site // a request is judged where it is sent
	}
	return &summary.Hazard[*orphan]{At: at, Cause: cmp.Or(o.source.Site, at), Detail: o}
}

// trace starts where the context is at hand.
func (o *orphan) trace() []model.Hop {
	hops := o.Path.Trace()
	if site := o.source.Site; site != nil && o.source.Class() == model.Root && !site.Is(o.made) {
		hops = append(hops, model.Hop{Site: site, Note: site.Function + " makes the root context"})
	}
	return hops
}

// subject names the call for a message that is reported at site.
func (o *orphan) subject(site *model.Site) string {
	name := cmp.Or(o.call().Callee, "a wait")
	if o.source.Class() == model.NoContext || name == model.Unnamed {
		name = calleeOf(o.Effect)
	}
	if site.Package != o.call().Site.Package {
		name += " in " + o.call().Site.Function
	}
	return name
}
