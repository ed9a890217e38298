package model

import (
	"iter"
	"time"
)

// Classes of contexts. A context of any other kind, such as a parameter, is
// one that the function was given.
const (
	Root      Class = "Root"      // Background or TODO
	NoContext Class = "NoContext" // what a call that takes no context runs under
	Derived   Class = "Derived"   // from Parent; ends after Limit, or when cancelled, or with Parent
	Uncancel  Class = "Uncancel"  // has the values of Parent, but never ends
)

// Parent is the context that another is made from.
const Parent Key = ".parent"

// Lineage returns a context and, in turn, each one whose end would end it.
func Lineage(ctx *Term) iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		for c := ctx.Unbox(); yield(c) && c.Class() == Derived; c = c.Get(Parent).Unbox() {
		}
	}
}

// Source returns the last of a context's Lineage.
func Source(ctx *Term) (source *Term) {
	for source = range Lineage(ctx) {
	}
	return source
}

// Descends reports whether ctx is known to end when ancestor does.
func Descends(ctx, ancestor *Term) bool {
	for c := range Lineage(ctx) {
		if Same(c, ancestor) || c.Kind == Object && c.Site != nil && c.Site.Is(ancestor.Site) {
			return true
		}
	}
	return false
}

// Endless reports whether ctx is known to have no deadline and to follow no caller.
func Endless(ctx *Term) bool {
	for c := range Lineage(ctx) {
		if c.Class() == Derived && !c.Get(Limit).IsZero() {
			return false
		}
	}
	class := Source(ctx).Class()
	return class == Root || class == NoContext || class == Uncancel
}

// Deadline returns the shortest constant timeout in a context's Lineage,
// and the context that sets it, which is nil if there is none.
func Deadline(ctx *Term) (limit time.Duration, setter *Term) {
	for c := range Lineage(ctx) {
		if c.Class() != Derived {
			break
		}
		if d, ok := c.Get(Limit).Duration(); ok && (setter == nil || d < limit) {
			limit, setter = d, c
		}
	}
	return limit, setter
}

// Duration returns the value of a positive constant.
func (t *Term) Duration() (time.Duration, bool) {
	return time.Duration(t.Number), t.Kind == Integer && t.Number > 0
}
