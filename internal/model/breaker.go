package model

import "slices"

// A Breaker guard is On a Circuit, which holds the state and the settings.
// A home-made breaker is On whatever object holds its counters.
const Circuit Class = "Circuit"

// Hedge is the class of a guard that starts several attempts, and cancels
// the others once one has answered.
const Hedge Class = "Hedge"

// Operations of breakers.
const (
	Build  Class = "Build"  // makes or configures the circuit On
	Admit  Class = "Admit"  // asks the Breaker guard On for leave to make a call
	Record Class = "Record" // tells the circuit On how that call ended
)

// Properties of a Breaker guard.
const (
	Refusal Key = ".refusal" // the error that it returns while open
	// Reports stands for the code between a call and its Record. Of each outcome
	// it answers whether that is recorded as a failure, or else which error is
	// handed to the breaker to judge.
	Reports Key = ".reports"
	// A breaker records nothing once the context that it Watches has ended,
	// unless these say otherwise.
	OnDeadline Key = ".ondeadline"
	OnCancel   Key = ".oncancel"
)

// Failing says whether a Record is of a failure. Without it, the call's argument tells.
const Failing Key = ".failed"

// Properties of a Circuit that decide what a failure is. The first two are
// predicates, as for [Term.Judge]. A Breaker guard's own Counts comes first.
const (
	Counts    Key = ".counts" // of a Fallback too, where zero means every error
	Excuses   Key = ".excuses"
	SkipsBare Key = ".skipsbare" // a context's error is excused unless it is wrapped
	ByResult  Key = ".byresult"  // some results are failures too
)

// Other settings of a Circuit. One that a library lacks is absent.
const (
	Name         Key = ".name"         // its state is kept in a table under this name
	Threshold    Key = ".threshold"    // failures that open it, out of the last Capacity calls
	ExactCount   Key = ".exact"        // the failures must equal the Threshold
	Percent      Key = ".percent"      // share of failures that opens it, out of 100
	Rate         Key = ".rate"         // the same, out of 1
	Minimum      Key = ".minimum"      // calls within the Window before it judges any
	Window       Key = ".window"       // how long it remembers a result
	Trips        Key = ".trips"        // a func of the counts that says when it opens
	Opener       Key = ".opener"       // without one, it never opens
	Forgets      Key = ".forgets"      // a call that takes this long is not counted
	Pause        Key = ".pause"        // how long it stays open
	Probes       Key = ".probes"       // calls admitted while half open
	Hook         Key = ".hook"         // is told of changes of state
	Milliseconds Key = ".milliseconds" // its durations were given as numbers of them
)

// Properties of the type that a Trips func is given. Each lists names of its fields.
const (
	CallFields    Key = ".calls"
	FailureFields Key = ".failures"
)

// Properties of a Timeout, beside those that every one has.
const (
	Yields Key = ".yields" // the error that it returns when the time is up
	// Attempt marks a policy that works by ending the context that its library
	// makes for an attempt, and marks that context.
	Attempt Key = ".attempt"
	Cancels Key = ".cancels" // it ends that context by cancelling it
	// Otherwise is the limit of one whose circuit, known by Name, is not configured.
	Otherwise Key = ".otherwise"
)

// OwnCause marks a context that ends with an error of its maker's choice, which a call may return.
const OwnCause Key = ".cause"

// Asks marks a polling Select that stands for asking a context about its end after some work.
const Asks Key = ".asks"

// ExpiryCase returns the case of a Select that ends its wait when the time is
// up, with its channel: a timer that races some work, or else the end of a
// context. The index is -1 if there is none.
func (t *Term) ExpiryCase() (index int, channel *Term) {
	timer, done, races := -1, -1, false
	cases := t.Waits()
	for i, c := range cases {
		switch on := c.Get(On); {
		case on.Has(After) && !on.Has(Ticks):
			timer = i
		case on.Has(Done):
			done = i
		default:
			races = true
		}
	}
	if index = done; timer >= 0 && races {
		index = timer
	}
	if index < 0 {
		return -1, nil
	}
	return index, cases[index].Get(On)
}

// Succeeds is true of a Fallback that gives a result, or is the func that it calls.
const Succeeds Key = ".succeeds"

// Tallies reports whether a Breaker guard takes an outcome for a failure.
func (t *Term) Tallies(o Outcome) Truth {
	if !t.Has(Reports) {
		return t.filters(o)
	}
	return unanimous(t.Get(Reports).Answers(o), func(reported Outcome) Truth {
		if reported.Flag != Maybe {
			return reported.Flag
		}
		return t.filters(reported)
	})
}

func (t *Term) filters(o Outcome) Truth {
	if own := t.Get(Counts); own.Class() == Breaker {
		return own.Tallies(o)
	} else if t.Has(Counts) {
		return own.Judge(o)
	}
	circuit := t.Get(On)
	if circuit.Get(SkipsBare).IsTrue() && (o.Error.Self == Expiry || o.Error.Self == Canceled.Error.Self) {
		return No
	}
	counts, excuses := circuit.Get(Counts).Judge(o), No
	if circuit.Has(Excuses) {
		excuses = circuit.Get(Excuses).Judge(o)
	}
	switch {
	case o.Error.Form == Nil && circuit.Get(ByResult).IsTrue() && counts == No:
		return Maybe
	case o.Error.Form == Nil && circuit.Class() != Circuit, counts == No, excuses == Yes:
		return No
	case counts == Yes && excuses == No:
		return Yes
	}
	return Maybe
}

// Distinctions returns outcomes that a Breaker guard, or one of its filters, singles out.
func (t *Term) Distinctions() []Outcome {
	switch t.Class() {
	case Breaker:
		return slices.Concat(t.Get(Reports).Examples(), t.Get(Counts).Distinctions(), t.Get(On).Get(Counts).Distinctions())
	case Unless:
		return t.Get(On).Examples()
	}
	return t.Examples()
}

// A BreakerSummary is the part that a function plays in a breaker.
type BreakerSummary struct {
	// These name the fields and variables, outliving the call, that a small
	// function reads, assigns, and counts up.
	Reads, Writes, Counters []string

	// Judges is a Breaker guard that counts what it does, if it is given an error.
	Judges *Term
	// Balances says that it counts successes too.
	Balances bool
	// Flagged says that a boolean argument decides what it counts.
	Flagged bool
	// Skips says that it counts nothing once the context that it is given has ended.
	Skips Skips

	Refusal Cause // the sentinel that it returns, if it is asked for leave

	// Flaw is what is wrong with it as a Trips func, or nil.
	Flaw *TripFlaw
	// Ratio says that it returns the share of failures in the counts that it is given.
	Ratio bool
	// NeverFails says that its error result is always nil.
	NeverFails bool
}

// Skips are the ends of a context after which a breaker records nothing.
type Skips uint8

const (
	SkipsNothing Skips = iota
	SkipsCancelled
	SkipsEnded // for whatever reason
)

// A TripFlaw keeps a Trips func from opening its circuit in an outage.
type TripFlaw struct {
	Kind  TripFlawKind
	Site  *Site // of the operator at fault, or of the func
	Bound *Term // what a ratio is compared with, in the func's terms
}

// A TripFlawKind is a kind of TripFlaw.
type TripFlawKind uint8

const (
	NeverTrips      TripFlawKind = iota
	RatioAsPercent               // a share of one is compared with what may be a share of a hundred
	IntegerDivision              // a share is rounded down to zero
)
