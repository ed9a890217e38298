package model

import (
	"iter"
	"slices"
)

// An Effect is an operation that a function performs, itself or through others.
type Effect struct {
	Op   *Term // an object whose class is that of an operation
	Path *Frame
	When Conditions
}

// Doing returns the effect with another operation.
func (e *Effect) Doing(op *Term) *Effect {
	if op == e.Op {
		return e
	}
	return &Effect{op, e.Path, e.When}
}

// A Frame is one call on the path to an operation, or the operation itself.
type Frame struct {
	Site   *Site
	Callee string  // what is called there, as messages name it
	Guards []*Term // what the function wraps that call in, outermost first
	Fate   *Fate   // what the function does with the call's error; may be nil
	Next   *Frame
	Marks  Mark

	// These cover the frame and all after it.
	AllMarks Mark
	Depth    int
	Shape    uint64 // hash of the guards, 0 if there are none
	Classes  ClassFilter
	Open     bool
}

// A ClassFilter has a bit set for each class of guard on a path. Classes may share a bit.
type ClassFilter uint32

func (c Class) filter() ClassFilter {
	if c == "" {
		return 0
	}
	return 1 << ((uint(c[0]) + 3*uint(len(c))) % 32)
}

// Unnamed is the Callee of a func value that has no name.
const Unnamed = "a func"

// A Mark is a circumstance of a call.
type Mark uint32

const (
	InRequest  Mark = 1 << iota // the function serves a request
	HasContext                  // the function is given a context or a request
	Deferred
	Looped
	Recovers   // the function recovers from panics
	Swallowed  // the call's error never reaches the function's caller
	OnError    // the call runs only after a failure
	AfterDone  // the call runs only after a context has ended
	AfterWrite // the call follows a successful change to the outside world
	Wired      // no call: the function puts together the value whose method is the next frame

	OwnContext    // the function picks the call's context, and does not pass on one that it was given
	Cancelled     // the call's context or connection has ended by the time that the function returns
	Interruptible // a goroutine, a timer or a deadline on its connection can end the call
	Kept          // the call's work, or its root context, outlasts the call or serves other callers too
	Extended      // the function has moved the write deadline of its reply
	Conditional   // the call depends on a test of something other than an error
	Fatal         // the function exits or panics right after the call, though it can return otherwise
)

// Before returns the frame, linked to next. If next says nothing new of the
// same call, as a catalog entry's frames may, it is passed over.
func (f Frame) Before(next *Frame) *Frame {
	for next != nil && next.Guards == nil && next.Marks == 0 && next.Fate == nil && next.Site.Is(f.Site) && f.Marks&Wired == 0 {
		next = next.Next
	}
	f.Next, f.AllMarks, f.Depth, f.Shape, f.Classes, f.Open = next, f.Marks, 1, 0, 0, false
	if next != nil {
		f.AllMarks, f.Depth, f.Shape, f.Classes, f.Open = f.Marks|next.AllMarks, next.Depth+1, next.Shape, next.Classes, next.Open
	}
	for _, g := range slices.Backward(f.Guards) {
		f.Shape, f.Classes, f.Open = mix(f.Shape, g.Hash), f.Classes|g.Class().filter(), f.Open || g.Open
	}
	return &f
}

// All returns the frame and those after it.
func (f *Frame) All() iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) {
		for f := f; f != nil && yield(f); f = f.Next {
		}
	}
}

// A Layer is a guard, with the frame that applies it.
type Layer struct {
	*Term
	Frame *Frame
}

// Layers returns the guards from the frame on, outermost first.
func (f *Frame) Layers() iter.Seq[Layer] {
	return func(yield func(Layer) bool) {
		for f := f; f != nil && f.Shape != 0; f = f.Next {
			for _, g := range f.Guards {
				if !yield(Layer{g, f}) {
					return
				}
			}
		}
	}
}

// Layer returns the outermost guard of a class, from the frame on.
func (f *Frame) Layer(class Class) (Layer, bool) {
	if f == nil || f.Classes&class.filter() == 0 {
		return Layer{}, false
	}
	for l := range f.Layers() {
		if l.Class() == class {
			return l, true
		}
	}
	return Layer{}, false
}

// Under reports whether the effect has a guard of a class.
func (e *Effect) Under(class Class) bool {
	_, ok := e.Path.Layer(class)
	return ok
}

// Leaf returns the frame of the operation itself.
func (e *Effect) Leaf() *Frame {
	f := e.Path
	for f.Next != nil {
		f = f.Next
	}
	return f
}

// Open reports whether the effect depends on the function's arguments.
func (e *Effect) Open() bool { return e.Op.Open || e.Path.Open }

// Regard returns the effect with each guard replaced by what change makes of
// it: a guard, a list of them, or Nothing.
func (e *Effect) Regard(change func(Layer) *Term) *Effect {
	var regard func(f *Frame) *Frame
	regard = func(f *Frame) *Frame {
		if f == nil || f.Shape == 0 {
			return f
		}
		g := *f
		g.Guards = nil
		for _, guard := range f.Guards {
			g.Guards = AppendGuard(g.Guards, change(Layer{guard, f}))
		}
		return g.Before(regard(f.Next))
	}
	return &Effect{e.Op, regard(e.Path), e.When}
}

// Trace returns a hop for each call from the frame on.
func (f *Frame) Trace() []Hop {
	var hops []Hop
	for f := range f.All() {
		note := f.Site.Function + " calls " + f.Callee
		switch {
		case f.Marks&Wired != 0:
			note = f.Site.Function + " wires up " + f.Callee
		case f.Callee == "":
			note = "in " + f.Site.Function
		case f.Callee == Unnamed && f.Next != nil && slices.ContainsFunc(f.Next.Guards, func(g *Term) bool { return g.Class() == Goroutine }):
			note = f.Site.Function + " starts a goroutine"
		}
		// A catalog entry's frames have the site of the call to it.
		if len(hops) == 0 || !hops[len(hops)-1].Site.Is(f.Site) {
			hops = append(hops, Hop{f.Site, note})
		}
	}
	return hops
}
