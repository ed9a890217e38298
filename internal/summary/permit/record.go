package permit

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A Record is what the paths of a function do with permits.
type Record struct {
	Takes  []*Take
	Strays []Stray
	// Inlined are the func literals that were walked as part of the function.
	// Their own records lack that context.
	Inlined []*body.Function

	incomplete bool // the function has too many paths, and only Inlined is set
	outcomes   []model.PermitOutcome
}

// A Take is a place where a permit is acquired, with all that becomes of it.
// On a channel or counter it may be something else, unless it is Proven.
type Take struct {
	model.Move
	At   *Point
	Ends []End
	// Again is another acquire of the same semaphore that waits while this one is held.
	Again *Point
	// Expires is where a timer is set that releases it, should its holder work that long.
	Expires *Point
	// Checked is true if the code looks at whether the acquire succeeded.
	Checked bool
	// Batch is true if one loop acquires and another releases.
	Batch bool
	// Recovered is true if it lies in a func literal that is known to be run under a recover.
	Recovered bool

	lentTo  []*Point // unknown code that was given its carrier on a path that then releases it
	midway  bool     // a goroutine that is handed it releases it and works on
	yields  bool     // it takes back the permit of a caller, which the function has released
	certain bool     // no argument lets the function do its work without it
	under   []guarded
	nested  []*Point // goroutines that come to this acquire again
	awaited []*Point // goroutines that the holder waits for on some path

	releasedOnGuess bool // some release depends on a branch that the walk could only guess at
}

// guarded is a step that runs under a permit.
type guarded struct {
	step   ssa.Instruction
	handed bool // to the goroutine that it starts
}

// An End is where one path is done with a permit.
type End struct {
	Hold
	Kind EndKind
	At   *Point

	Defer   *Point     // of a release: the defer statement that runs it, if any
	Covered bool       // of a release: a deferred one stands behind it
	Release model.Move // of a release
	Owner   *Point     // of a release: the start of the goroutine that it was handed to, if any
	// Of a permit that is Kept: the function Fails, or gives results that its
	// caller cannot tell from those of a path that releases.
	Fails, Unannounced bool
	Final              bool // no path that releases takes the same return
	Sure               bool // it Fails for certain

	guessed bool // see entry
}

// abandoned reports whether the path leaves the permit held.
func (e End) abandoned() bool { return e.Kind == Kept || e.Kind == Repeated || e.Kind == Stranded }

// Deferred reports whether e is a release that a panic does not skip.
func (e End) Deferred() bool { return e.Defer != nil || e.Release.Deferred }

// An EndKind says how a path is done with a permit.
type EndKind uint8

const (
	Released EndKind = iota
	Passed           // to code that the walk does not follow
	Returned         // in a result that releases it
	Kept             // when the function returns
	Stranded         // when the goroutine that took it, or was handed it, ends
	Repeated         // its Take is reached again
	Piled            // its Take is reached again before a deferred release runs
)

// A Hold is what has happened on a path since a permit was taken.
type Hold struct {
	Exposed   *model.Work // the first call in which a panic would lose it
	Busy      bool        // the holder has made a call that may panic
	Worked    bool        // one of those calls is more than preparation
	Spawned   *Point      // a goroutine that it was not handed to, and that may still run
	GaveUp    bool        // the wait for that goroutine was cut short
	Published bool        // the holder has sent or stored something for other code to see
	Refused   *Point      // a hand-off that did not happen
	Escaped   *Point      // where what releases it was given to unknown code
}

// A Stray is a release that matches no permit held on its path.
type Stray struct {
	model.Move
	At, Defer *Point
	Fault     Fault
	Take      *Take  // that the Fault concerns, or nil
	Earlier   *Point // the first of two releases

	guessed bool // it depends on a branch that the walk could only guess at
}

// A Fault says why a release matches nothing.
type Fault uint8

const (
	ForCaller      Fault = iota // the function acquires nothing that it could match
	AfterFailure                // the acquire failed
	Skipped                     // the acquire did not run
	Twice                       // the permit is back already
	OtherSemaphore              // a permit of another one stays held
	OtherWeight
)

// Any reports whether match holds for the end of some path.
func (t *Take) Any(match func(End) bool) bool { return slices.ContainsFunc(t.Ends, match) }

// Has reports whether some path ends in one of the given ways.
func (t *Take) Has(kinds ...EndKind) bool {
	return t.Any(func(e End) bool { return slices.Contains(kinds, e.Kind) })
}

// Select returns the ends of one kind.
func (t *Take) Select(kind EndKind) []End {
	return slices.DeleteFunc(slices.Clone(t.Ends), func(e End) bool { return e.Kind != kind })
}

// HandsOn reports whether the permit outlives the function by design on some path.
func (t *Take) HandsOn() bool {
	return t.Has(Passed, Returned, Kept) || t.Any(func(e End) bool { return e.Owner != nil || e.Release.Async })
}

// settled reports whether the function sees to the release itself.
func (t *Take) settled() bool { return t.Has(Released) && !t.Has(Kept, Returned) }

// Single reports whether t's semaphore is known to have one permit, which makes it a lock.
func (t *Take) Single() bool { return model.Same(t.Known.Get(model.Capacity), model.True) }
