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
	Served    Class = "Served"    // of a request whose reply must be written within Limit, if it has one
)

// Operations that bear on contexts and deadlines.
const (
	// Keep leaves a value that is Held, and its Context, in the channel or
	// object On, or else in the function's result.
	Keep Class = "Keep"
	// Extend moves the write deadline of the reply.
	Extend Class = "Extend"
	// Consume reads from the reader On. It becomes a Read if that is a connection.
	Consume Class = "Consume"
)

// Properties of contexts, and of what is done with them.
const (
	Parent Key = ".parent" // the context that another is made from
	// Twin is how to write the call that made a NoContext so that it takes one,
	// where that is more than another name and a first argument. It is Go code with
	// $ctx, the receiver $x, the arguments $0, $1... and members such as ${net.Dialer}.
	Twin Key = ".twin"
	// Hollow names the field that an object's owner must set for the object to work as a context.
	Hollow Key = ".hollow"
	Keeps  Key = ".keeps" // the context under which a library's object will work later
	Held   Key = ".held"
	Queued Key = ".queued" // what is Held is sent on a channel
	Holder Key = ".holder" // the object or closure, within what is Held, that has the context

	Mutates Key = ".mutates" // the operation changes the outside world
	Verb    Key = ".verb"    // of an HTTP request; the first argument of an Exec
	Program Key = ".program" // of an Exec
	Network Key = ".network" // of a Dial
	Streams Key = ".streams" // the operation is meant to go on for as long as its peer does

	Interceptor Key = ".interceptor" // of a gRPC connection
)

// RunsUnder returns the context whose end would end an operation, or nil.
// That of a Select is the only one that it watches.
func (t *Term) RunsUnder() *Term {
	if t.Has(Context) {
		return t.Get(Context)
	}
	var ctx *Term
	for _, c := range t.Waits() {
		if on := c.Get(On); on.Has(Done) {
			if ctx != nil {
				return nil
			}
			ctx = on.Get(Done)
		}
	}
	return ctx
}

// Writes reports whether an operation changes the outside world, and whether that is known.
func (t *Term) Writes() (writes, known bool) {
	switch t.Class() {
	case Lookup:
		return false, true
	case HTTP:
		verb := t.Get(Verb)
		return verb.Kind == Text && verb.Name != "GET" && verb.Name != "HEAD", verb.Kind == Text || verb.IsZero()
	}
	n, known := t.Get(Mutates).Int()
	return n != 0, known
}

// Orphaned reports whether ctx is known to follow no caller, and not by the author's choice.
func Orphaned(ctx *Term) bool {
	class := Source(ctx).Class()
	return class == Root || class == NoContext
}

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

// LastIn returns the last frame of the path in the function around site, or nil.
func (e *Effect) LastIn(site *Site) (last *Frame) {
	for f := range e.Path.All() {
		if SameFunction(f.Site, site) {
			last = f
		}
	}
	return last
}

// SameFunction reports whether two sites, which may be nil, lie in one declaration.
func SameFunction(a, b *Site) bool {
	return a != nil && b != nil && a.Function == b.Function && a.Package == b.Package
}

// Unlimited reports whether an operation is known to have no time limit from its
// context, its connection or its client. A database or RPC client is taken to have none.
func (e *Effect) Unlimited() bool {
	op := e.Op
	if op.Has(Context) && !Endless(op.Get(Context)) || op.Has(Limit) && !op.Get(Limit).IsZero() || e.Path.AllMarks&Interruptible != 0 {
		return false
	}
	for l := range e.Path.Layers() {
		// A live context with a timeout is no help to a call that does not use it.
		if l.Class() == "" || l.Class() == Timeout && (l.Has(Abandons) || !l.Has(Context) && !l.Get(Limit).IsZero()) {
			return false
		}
	}
	return op.Has(Limit) && op.Class().Remote() || op.Class() == SQL || op.Class() == RPC
}
