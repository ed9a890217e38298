package model

import "time"

// Classes of guards. A guard that is not an object is a policy that is not
// known, or not yet.
const (
	Retry    Class = "Retry"
	Breaker  Class = "Breaker"
	Permit   Class = "Permit" // a permit of the semaphore On is held
	Fallback Class = "Fallback"

	// An Entry calls a handler for each request or message, on a Route of the router On.
	Entry Class = "Entry"

	// A Timeout gives what it guards a Limit, or ends with a Context that the
	// guarded code may or may not use, or both.
	Timeout Class = "Timeout"

	// A Goroutine runs what it guards concurrently. It Signals some channels
	// and groups, and is Joined once a function on the path waits for one.
	Goroutine Class = "Goroutine"
)

// Properties of guards.
const (
	Route   Key = ".route"
	Prefix  Key = ".prefix" // of the Route
	Signals Key = ".signals"
	Joined  Key = ".joined"
	// Until lists the channels that also end the wait for a joined goroutine.
	Until Key = ".until"
	// Abandons is true of a Timeout that stops waiting and leaves the work running.
	Abandons Key = ".abandons"
)

// TimeLimit returns how long a Timeout allows, if that is a constant.
func (t *Term) TimeLimit() (time.Duration, bool) {
	if d, ok := t.Get(Limit).Duration(); ok {
		return d, true
	}
	d, setter := Deadline(t.Get(Context))
	return d, setter != nil
}

// Detaches reports whether a guard starts a goroutine that nobody waits for.
func (t *Term) Detaches() bool { return t.Class() == Goroutine && !t.Get(Joined).IsTrue() }

// Detached reports whether the operation may go on after the frame's function returns
// because it runs on a goroutine that nobody waits for.
func (f *Frame) Detached() bool {
	for l := range f.Layers() {
		if l.Detaches() {
			return true
		}
	}
	return false
}

// Request returns the innermost frame on the path that serves a request or
// hands one to a handler, or nil. The operation may still be Detached from it.
func (e *Effect) Request() *Frame {
	if e.Path.AllMarks&InRequest == 0 && e.Path.Shape == 0 {
		return nil
	}
	var request *Frame
	for f := range e.Path.All() {
		if f.Marks&InRequest != 0 {
			request = f
		}
		for _, g := range f.Guards {
			if g.Class() == Entry {
				request = f
			}
		}
	}
	return request
}
