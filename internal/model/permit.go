package model

// A Demand is the operation of a function that waits for a permit of the
// semaphore On whatever its arguments are, and sees to its release.
const Demand Class = "Demand"

// A Resume takes back a permit of the semaphore On that a function has released
// for its caller, so as not to hold it while it waits.
const Resume Class = "Resume"

// Semaphore is the class of a library's semaphores. One has a Capacity.
const Semaphore Class = "Semaphore"

// Properties of an Acquire and a Release, which are On a semaphore. An Acquire
// fails when its Context ends, and does not wait at all if it Polls.
const (
	Weight Key = ".weight" // 1 unless given
	// Turn is true of the turn that a two-step breaker grants. It limits
	// nothing while the breaker is closed, and its release says how the call went.
	Turn Key = ".turn"
)

// Properties of a Permit guard.
const (
	// HandedOver is true when the permit was taken for the goroutine that the
	// guarded step starts, which releases it.
	HandedOver Key = ".handedOver"
	// Revocable is true when the guarded code may release the permit before it is done.
	Revocable Key = ".revocable"
	// Counted is true of a counter or a pool of objects, as opposed to a semaphore.
	Counted Key = ".counted"
	Family  Key = ".family" // see Move.Family
)

// A PermitSummary is what a function does with permits.
type PermitSummary struct {
	// Outcomes are the ways in which the function returns. There are none if
	// it always leaves every semaphore as it found it.
	Outcomes []PermitOutcome
	// Rescues is true of a function that stops a panic when it is deferred.
	Rescues bool
}

// A PermitOutcome is one way in which a function returns.
type PermitOutcome struct {
	When    []Condition
	Moves   []Move
	Results []*Term
	// Careless is true when the function did its work and made no move, for no
	// reason that lies in its arguments.
	Careless bool
}

// A Condition is something that a path has found out about values.
type Condition struct {
	Relation Relation
	X, Y     *Term // Y is nil unless the Relation takes two
	Holds    bool
}

// A Relation is what a Condition says of its terms.
type Relation uint8

const (
	NonZero Relation = iota
	Equals
	Less
	Ended // X is a context
)

// A Move takes a permit or gives one back.
type Move struct {
	// Action is Acquire or Release. On a channel it is Send or Receive, since
	// only the code that makes both moves shows which of them takes.
	Action Class
	Kind   PermitKind
	On     *Term
	// Known is On with all that the engine knows of it, such as its Capacity.
	Known  *Term `fact:"-"`
	Weight *Term
	Item   *Term // the object that leaves or enters a pool, or nil
	// Family names the field or package variable that holds the semaphore, if known.
	Family string
	Site   *Site // of the operation itself
	Hops   int   // wrappers between there and here

	Waits    bool
	Proven   bool  // the move is known to take a permit
	Carried  bool  // a result releases the permit
	Optional bool  // a release that is skipped when there is nothing to release
	Deferred bool  // a release that a panic does not skip
	Async    bool  // a release by a goroutine
	After    *Work // what runs before a release that is not Deferred
}

// A PermitKind is a way of keeping count.
type PermitKind uint8

const (
	Units PermitKind = iota // of a library's semaphore
	Turns                   // of a two-step breaker
	Slots                   // of a channel
	Count                   // a number that is compared with a limit, or waited for
)

// A Work is a call that may panic.
type Work struct {
	Site   *Site
	Callee string
	// Foreign is true of a call to a func value, a handler or a dependency,
	// as opposed to the bookkeeping around one.
	Foreign bool
}

// Derive returns an unknown value that is the Same as any other derived in
// that way from the same parts.
func Derive(way string, parts ...*Term) *Term {
	serial := hashString(way)
	for _, part := range parts {
		if part.Kind == Zero {
			serial = mix(serial, 0)
		} else {
			serial = mix(serial, part.Identity())
		}
	}
	return Opaque(serial)
}
