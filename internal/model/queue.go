package model

// Operations on queues.
const (
	// An Enqueue joins the queue On: as an item if it is Unbounded, or as a
	// waiter if it Blocks. A wait also ends with its Context, after its Limit,
	// or when one of the channels in Until is ready.
	Enqueue Class = "Enqueue"
	// A Dequeue takes items out of a queue. Only direct callers see it.
	Dequeue Class = "Dequeue"
	// An Allocate makes a queue with a Capacity, of elements of a Size.
	Allocate Class = "Allocate"
	// A Stall is I/O of which nothing is known but that it can block.
	Stall Class = "Stall"
)

// Guards that bear on how much work can pile up.
const (
	// A Feed is a loop over an endless source, which its Label names.
	Feed Class = "Feed"
	// An Admission is a limit that was enforced before what it guards.
	Admission Class = "Admission"
	// A Once runs what it guards a single time.
	Once Class = "Once"
)

// Operations of a library whose results a limit may test. Callers do not see them.
const (
	Level Class = "Level" // returns how much the queue On holds
	Claim Class = "Claim" // reports whether the caller got a place, or with Taken, whether another has it
)

// Properties of queues and of the operations on them.
const (
	Label     Key = ".label" // the queue or source, as messages name it
	Unbounded Key = ".unbounded"
	Blocks    Key = ".blocks"
	Form      Key = ".form"      // a QueueForm
	Consumer  Key = ".consumer"  // the function that drains a home-made queue or a channel
	Remedy    Key = ".remedy"    // how to bound a library's queue, as advice in a message
	Caps      Key = ".caps"      // the Dequeue is how the library's user keeps it bounded
	Size      Key = ".size"      // in bytes
	Footprint Key = ".footprint" // the Size, with what an element points to
	Chosen    Key = ".chosen"    // a client chooses the Capacity
	Sheds     Key = ".sheds"     // the channel or its producers drop items, so a send never waits
	Token     Key = ".token"     // the channel carries no data
	Borrowed  Key = ".borrowed"  // the queue is a handler's argument, which may belong to the request
	Private   Key = ".private"   // no lock shows that goroutines share the home-made queue
	Taken     Key = ".taken"
)

// Properties of a Goroutine that a pool starts.
const (
	Throttled Key = ".throttled" // the pool limits how many run at a time
	Refusable Key = ".refusable" // the call may report that it did not take the task
	Recovered Key = ".recovered" // the pool recovers from the task's panics
)

// Properties of the sources of work.
const (
	Serial   Key = ".serial"   // the Entry runs one handler at a time
	Socket   Key = ".socket"   // the reader is a connection
	Receives Key = ".receives" // the operation reads the next message of a stream or broker
)

// Closes is true of an OpaqueCall that only closes its receiver.
const Closes Key = ".closes"

// Transient is true of an Admission that ends when its function returns.
const Transient Key = ".transient"

// Properties that tie a Feed to the goroutines under it.
const (
	Accepts  Key = ".accepts"  // the Feed yields connections
	Reader   Key = ".reader"   // the Feed reads a parameter, which is endless only if a caller passes a connection
	Batch    Key = ".batch"    // the Feed's channel carries one finite job, and is then closed
	Iterates Key = ".iterates" // the source of the Feed can say that it has run out
	Packets  Key = ".packets"  // the Feed's channel carries raw data, as from a connection
	JoinedAt Key = ".joinedAt" // an object at the site of the wait for a Goroutine
	Overlaps Key = ".overlaps" // the Feed goes on to its next item while the Goroutine runs
)

// A QueueForm is how an Enqueue looks in source code. A library's pool or
// queue has none.
type QueueForm string

const (
	Sending   QueueForm = "send"
	Receiving QueueForm = "receive"   // of a token
	Acquiring QueueForm = "acquire"   // of a permit
	Parking   QueueForm = "park"      // on a condition variable
	Appending QueueForm = "container" // a slice, list or heap, which need not be a queue
)

// A QueueSummary is the part that a function plays in a queue, as far as its
// direct callers need to know. Queues go by their labels.
type QueueSummary struct {
	Level  int      // 1 if its result is how much a queue or counter holds, -1 if it is the room left
	Admits Verdict  // what its last result is when a limit lets the caller go on
	Trims  []Trim   // the queues that it shortens
	Sizes  []Sizing // the capacities that its arguments decide
	Yields []Yield  // the parts of its first result that its arguments decide
}

// A Verdict is the value by which a function says that there is room.
type Verdict uint8

const (
	NoVerdict Verdict = iota
	RoomIfTrue
	RoomIfZero // false, or a nil error
)

// Negated returns the verdict of the opposite test.
func (v Verdict) Negated() Verdict {
	return [...]Verdict{NoVerdict, RoomIfZero, RoomIfTrue}[v]
}

// A Trim is a function's shortening of a queue.
type Trim struct {
	Queue     string
	OnSuccess bool // the queue stays as it is when the function returns an error
}

// An Input is a parameter, or one field of it.
type Input struct {
	Param int // counted from the end, so that it means the same with or without a receiver: -1 is the last
	Field string
}

// A Sizing is an Allocate whose capacity is as large as an Input makes it.
type Sizing struct {
	From   Input
	Effect *Effect
}

// A Yield is a result, or a Field of it, that is as large as an Input makes it.
type Yield struct {
	From  Input
	Field string
}
