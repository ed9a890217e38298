package model

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Digest returns what a function's callers need of its effects, and whether
// that all fits in MaxEffects and MaxDepth. Of effects that callers need not tell apart it
// keeps the most telling.
func Digest(effects []*Effect) (digest []*Effect, complete bool) {
	var index map[uint64]int
	for _, e := range effects {
		if !e.concernsCallers() {
			continue
		}
		key := e.key()
		if i, ok := index[key]; !ok {
			if index == nil {
				index = make(map[uint64]int)
			}
			index[key] = len(digest)
			digest = append(digest, e)
		} else {
			digest[i] = standIn(digest[i], e)
		}
	}
	kinds := len(digest)
	digest = slices.DeleteFunc(digest, func(e *Effect) bool { return e.Path.Depth >= MaxDepth })
	if len(digest) <= MaxEffects {
		return digest, len(digest) == kinds
	}
	slices.SortStableFunc(digest, func(a, b *Effect) int { return cmp.Compare(a.distance(), b.distance()) })
	return slices.Clone(digest[:MaxEffects]), false
}

// standIn returns the more telling of two effects, to happen whenever either does.
func standIn(kept, other *Effect) *Effect {
	if other.dullness() < kept.dullness() {
		kept, other = other, kept
	}
	if shared := kept.When.sharedWith(other.When); len(shared) < len(kept.When) {
		return &Effect{kept.Op, kept.Path, shared}
	}
	return kept
}

// nearby is how many calls apart the two ends of a handshake are looked for:
// a goroutine and the wait for it, or a wrapper and its callback.
const nearby = 4

func (e *Effect) concernsCallers() bool {
	depth := e.Path.Depth
	if e.Path.Marks&Fatal != 0 {
		return false // as when a logger flushes before it exits
	}
	if !e.Open() && e.Under(Entry) {
		return false // all is known of a handler that no argument bears on
	}
	if l, ok := e.Path.farGoroutine(); ok && depth-l.Frame.Depth > 2*nearby && !e.Op.Get(Context).Open {
		return false
	}
	switch e.Op.Class() {
	case Signal, Join, Cancel:
		return depth <= nearby && (e.Op.Get(On).Lasting() || e.Path.Detached())
	case Serve, Dispatch, Pace:
		return depth <= nearby
	case Select:
		if e.Op.Waits() == nil {
			return depth <= nearby
		}
		// A wait with no way out can hold up a request from any depth.
		waits := e.Op.Waits()
		return depth <= 2*nearby || len(waits) == 1 && waits[0].Get(On).Lasting() && waits[0].Class() == Send
	case OpaqueCall:
		if e.Op.Has(Callee) && !e.Op.Has(Context) && !e.Op.Has(Fallible) {
			return depth <= nearby || e.Op.Get(Callee).Kind == Parameter
		}
		// Of a far call that no caller can resolve, all that matters is whether it gets their context.
		return depth <= 2*nearby || e.Op.Get(Callee).Open || e.Op.Get(Context).Open
	}
	return true
}

// key is equal for effects that no caller needs to tell apart.
func (e *Effect) key() uint64 {
	h := hashString(e.Op.Name)
	follows := e.Op.Has(Context) && e.Op.Get(Context).Open
	// Of a goroutine that is on its own for good, callers need only know that it is there.
	if l, ok := e.Path.farGoroutine(); ok && !follows {
		return mix(h, l.Site.hash())
	}
	marks := e.Path.AllMarks & (InRequest | HasContext)
	if e.Path.Shape != 0 || e.Op.Class() == Sleep {
		marks |= e.Path.AllMarks & Looped
	}
	h = mix(h, mix(e.Path.Shape, uint64(marks)))
	for _, f := range e.Op.Fields {
		if f.Key != Cases {
			h = mix(h, f.Value.Hash)
			continue
		}
		for _, c := range f.Value.Args {
			if on := c.Get(On); on.Open || e.Path.Depth <= nearby {
				h = mix(h, on.Identity())
			}
		}
	}
	// An operation that follows its caller's context is not at fault itself,
	// so one such stands for the rest.
	if e.Op.Class() != OpaqueCall && !follows {
		h = mix(h, e.Leaf().Site.hash())
	}
	return h
}

// farGoroutine returns the first goroutine that nobody waits for, if it is not nearby.
func (f *Frame) farGoroutine() (Layer, bool) {
	for l := range f.Layers() {
		if l.Detaches() {
			return l, f.Depth-l.Frame.Depth >= nearby-1
		}
	}
	return Layer{}, false
}

// dullness is low for a short path with few circumstances that might excuse it.
func (e *Effect) dullness() int {
	if e.Path.Depth >= MaxDepth {
		return math.MaxInt
	}
	excuses := e.Path.AllMarks & (Deferred | Swallowed | OnError | AfterDone | AfterWrite)
	return bits.OnesCount32(uint32(excuses))*MaxDepth + e.Path.Depth
}

// distance decides what is left out of a full digest. A retry or breaker counts as near.
func (e *Effect) distance() int {
	if e.Path.protects() {
		return e.Path.Depth / 2
	}
	return e.Path.Depth
}
