package retrybudget

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
)

// isDeaf reports whether a retry watches no context, or a root one of its own
// choosing. One that a caller passes down is that caller's business.
func isDeaf(watched *model.Term, retry model.Layer) bool {
	switch watched = watched.Unbox(); watched.Class() {
	case model.NoContext:
		return true
	case model.Root, model.Uncancel:
		for f := range retry.Frame.All() {
			if watched.Site != nil && f.Site.Function == watched.Site.Function {
				return true
			}
		}
		return watched.Site == nil || watched.Site.Is(retry.Frame.Site) || watched.Via != nil || watched.Lasting()
	}
	return false
}

// contextAtHand reports whether a retry, whose attempts run under the context
// given, could watch one that ends. It must be in scope there, or where a
// helper is called, or on the request path. Attempts that were detached on purpose have none.
func contextAtHand(e *model.Effect, layer model.Layer, given *model.Term) bool {
	if isDetached(given) {
		return !model.Endless(given)
	}
	if requestAround(e, layer) != nil || layer.Frame.Marks&model.HasContext != 0 {
		return true
	}
	caller := callerOf(e, layer.Frame)
	return caller.Marks&model.HasContext != 0 && !slices.ContainsFunc(caller.Guards, (*model.Term).Detaches)
}

// isDetached reports whether a context was cut off from any caller on purpose.
func isDetached(ctx *model.Term) bool {
	class := model.Source(ctx).Class()
	return class == model.Uncancel || class == model.Root
}

// callerOf returns the frame before one on an effect's path, or that frame if it is the first.
func callerOf(e *model.Effect, frame *model.Frame) *model.Frame {
	for f := range e.Path.All() {
		if f.Next == frame {
			return f
		}
	}
	return frame
}

// watched returns the context whose end stops the retry. It may be zero or unknown.
func (r retry) watched() *model.Term {
	if r.HomeMade() {
		return r.Get(model.Watches)
	}
	if !r.Has(model.Context) {
		for _, l := range slices.Backward(r.outside) {
			if l.Class() == model.Scope {
				return l.Get(model.Context)
			}
		}
	}
	return r.Get(model.Context)
}

// sharedContext returns the context of the operation, less the timeouts that each attempt sets for itself.
func (r retry) sharedContext() (shared *model.Term) {
	for shared = range model.Lineage(r.effect.Op.Get(model.Context)) {
		sets := func(l model.Layer) bool {
			return l.Class() == model.Timeout && l.Get(model.Context).Site.Is(shared.Site)
		}
		if shared.Class() != model.Derived || !slices.ContainsFunc(r.inside, sets) {
			break
		}
	}
	return shared
}
