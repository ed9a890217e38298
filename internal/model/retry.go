package model

import "slices"

// Repeat is the class of a guard that repeats a failed call to the same
// target, but may also go round after a success, as a supervisor or a poll
// does. It has the properties of a Retry.
const Repeat Class = "Repeat"

// Backoff is the class of the guard around the waits of a home-made Retry.
// It has that retry's Attempts, the Context that the attempts share and, if the
// wait varies within known bounds, a MaxWait.
const Backoff Class = "Backoff"

// Rotation is the class of the guard on a call that goes to another target
// each time that its func literal runs. A retry further out is failover.
const Rotation Class = "Rotation"

// Heeds is true of a Backoff whose retry may notice the end of its context between waits.
const Heeds Key = ".heeds"

// UsualAttempts stands in for a count that is not known, where waits are added up.
const UsualAttempts = 10

// Scope is the class of a guard that gives its Context to the policies after it.
const Scope Class = "Scope"

// Random is the class of a number that is drawn at random.
const Random Class = "Random"

// Properties of a Retry. It may also have a Limit on the time that all its
// attempts take and, if it is a library's, the Context that its waits watch.
const (
	Attempts Key = ".attempts" // the first included; zero means that there is no limit
	Budget   Key = ".budget"   // what counts the attempts, if that can be shared

	// Switches lists conditions of which any one, if false, turns the retry off.
	Switches Key = ".switches"

	// These are predicates, as for [Term.Judge].
	Repeats   Key = ".repeats"   // outcomes that it may repeat; every error if absent
	Stops     Key = ".stops"     // outcomes that it never repeats
	Hurries   Key = ".hurries"   // outcomes that it repeats with no wait
	Uncounted Key = ".uncounted" // outcomes that it repeats without coming any nearer to giving up

	Strips Key = ".strips" // the cause that it takes off the error that it returns
	Adds   Key = ".adds"   // the causes that it puts on the error when it gives up

	Wait    Key = ".wait"    // the first wait; zero means that there is none
	Growth  Key = ".growth"  // of each wait over the last, in percent; 100 for a constant wait
	MaxWait Key = ".maxwait" // zero means that there is none
	Jitter  Key = ".jitter"  // whether the waits vary at random

	// Supervises is true of a Repeat that no success ever ends.
	Supervises Key = ".supervises"
	// Watches is the context whose end a home-made retry notices, or zero.
	Watches Key = ".watches"
	// Persists is the context after whose end a loop goes on.
	Persists Key = ".persists"
	// Builtin names the client library that performs the retry by itself.
	Builtin Key = ".builtin"
)

// What a library's Retry tells the fixes: each names a function of that library.
const (
	Binder Key = ".binder" // makes the waits watch a context
	Capper Key = ".capper" // limits the attempts
	Pacer  Key = ".pacer"  // returns a policy that waits; a plain name
)

// How a Binder or Capper, whose name is On, is used.
const (
	Option      Class = "Option"      // f(x) is one more argument
	PolicyFirst Class = "PolicyFirst" // f(policy, x) replaces the policy
	PolicyLast  Class = "PolicyLast"  // f(x, policy) does
)

// HomeMade reports whether a Retry or Repeat was recognised in code, and not taken from the catalog.
func (t *Term) HomeMade() bool { return t.Has(Watches) }

// Limitless reports whether neither a count nor a time limit ends a Retry or Repeat.
func (t *Term) Limitless() bool {
	return t.Get(Attempts).IsZero() && (!t.Has(Limit) || t.Get(Limit).IsZero())
}

// SwitchedOff reports whether a Retry is set, or may have been set, to make a single attempt.
func (t *Term) SwitchedOff() bool {
	switches, _ := t.Get(Switches).Elements()
	return slices.ContainsFunc(switches, (*Term).IsZero) ||
		slices.ContainsFunc(t.Get(Attempts).Alternatives(), func(n *Term) bool { return Equal(n, True) })
}

// Retries reports whether a Retry or Repeat makes another attempt after an outcome.
func (t *Term) Retries(o Outcome) Truth {
	if t.SwitchedOff() && (t.Get(Attempts).Number != 1 || !t.holds(Uncounted, o)) {
		return No
	}
	repeats, stops := o.Passes(Test{Ask: IsError}), No
	if t.Has(Repeats) {
		repeats = t.Get(Repeats).Judge(o)
	}
	if t.Has(Stops) {
		stops = t.Get(Stops).Judge(o)
	}
	switch {
	case repeats == No || stops == Yes:
		return No
	case repeats == Yes && stops == No:
		return Yes
	}
	return Maybe
}

// Spins reports whether a Retry or Repeat is known to repeat an outcome with no wait.
func (t *Term) Spins(o Outcome) bool {
	return t.Retries(o) == Yes && (t.Get(Wait).IsZero() || t.holds(Hurries, o))
}

// Endless reports whether a Retry or Repeat is known to repeat an outcome
// with no limit of its own on attempts or time.
func (t *Term) Endless(o Outcome) bool {
	return t.Retries(o) == Yes && (t.Limitless() || t.holds(Uncounted, o))
}

func (t *Term) holds(predicate Key, o Outcome) bool {
	return t.Has(predicate) && t.Get(predicate).Judge(o) == Yes
}

// Leaves returns the outcome that a guard hands on when all that it guards ends with o.
func (t *Term) Leaves(o Outcome) Outcome {
	if t.Class() != Retry {
		return o
	}
	if t.Has(Adds) && t.Retries(o) == Yes {
		for _, added := range t.Get(Adds).Examples() {
			o.Error = Error{Form: Wrapped, Causes: added.Error.Causes}.Of(o.Error)
		}
	}
	if mark := t.Get(Strips).AsCause(); mark != "" && o.Error.Causes.Has(mark) {
		o.Error.Self, o.Error.Causes = "", o.Error.Causes.Without(mark)
	}
	return o
}

// StubAt returns the operation that stands for an attempt that has no effects.
func StubAt(site *Site) *Term { return New(OpaqueCall, site, Fallible.Is(True), Stub.Is(True)) }

// Delay returns how long an operation waits, if it waits for time to pass.
func (t *Term) Delay() (d *Term, ok bool) {
	if t.Class() == Sleep {
		return t.Get(Limit), true
	}
	for _, c := range t.Waits() {
		if ch := c.Get(On).Alternatives()[0]; c.Class() == Send {
			return nil, false
		} else if ch.Has(After) && d == nil {
			d = ch.Get(After)
		}
	}
	return d, d != nil
}

// Interrupts returns the channels other than timers that a Select receives from.
func (t *Term) Interrupts() []*Term {
	var channels []*Term
	cases, _ := t.Get(Cases).Elements()
	for _, c := range cases {
		if ch := c.Get(On); c.Class() == Receive && !ch.Alternatives()[0].Has(After) {
			channels = append(channels, ch)
		}
	}
	return channels
}

// MayBeDone reports whether a channel is, or may be, the one that a context closes.
func (t *Term) MayBeDone() bool { return !t.Has(Capacity) }
