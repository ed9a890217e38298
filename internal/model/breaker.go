package model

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
	// Handed says that the guarded call is handed the timeout's Context.
	Handed Key = ".handed"
	// Aside says that the Context was made for some other call.
	Aside Key = ".aside"
)

// Succeeds is true of a Fallback that gives a result, or is the func that it calls.
const Succeeds Key = ".succeeds"

// A BreakerSummary is the part that a function plays in a home-made breaker.
type BreakerSummary struct{}
