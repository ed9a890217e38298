package model

// Operations that leave the process. Each has a Context.
const (
	HTTP      Class = "HTTP"
	RPC       Class = "RPC"
	SQL       Class = "SQL"
	Cache     Class = "Cache"
	Broker    Class = "Broker"
	Dial      Class = "Dial"
	Handshake Class = "Handshake"
	Lookup    Class = "Lookup"
	Exec      Class = "Exec"
	Read      Class = "Read" // from the connection On
)

// Other operations.
const (
	// An OpaqueCall has a callee that is not known, or not yet. It has a
	// Context if it is given one. So has a stub that ignores its context.
	OpaqueCall Class = "Call"
	Sleep      Class = "Sleep"  // for Limit
	Select     Class = "Select" // on Cases; a plain send or receive has one
	Signal     Class = "Signal" // closes the channel, or counts down the group, On
	Join       Class = "Join"   // waits for the group On
	Cancel     Class = "Cancel" // ends the context On
	Acquire    Class = "Acquire"
	Release    Class = "Release"
)

// Operations that only the map reads.
const (
	Serve    Class = "Serve"    // a server is started with the handler On
	Dispatch Class = "Dispatch" // the router On passes its Arguments to one of its routes
	Pace     Class = "Pace"     // asks the rate limiter On for leave
)

// Cases of a Select, each On a channel.
const (
	Send    Class = "Send"
	Receive Class = "Receive"
)

// Channel is the class of channels. One that is made has a Capacity, a timer's
// delivers After a time, and a context's is closed when it is Done.
const Channel Class = "Channel"

// Properties of operations and channels.
const (
	Context  Key = ".context" // also the context that a request carries
	Limit    Key = ".limit"   // a duration; zero means that there is none
	On       Key = ".on"
	Fallible Key = ".fallible" // the call returns an error
	Stub     Key = ".stub"     // the call is to a function that does nothing, not even with its context
	Cases    Key = ".cases"
	Polls    Key = ".polls" // the Select has a default case
	Capacity Key = ".capacity"
	After    Key = ".after"
	Ticks    Key = ".ticks" // the timer delivers again and again
	Done     Key = ".done"

	// An operation with a Callee stands for a call to it. Once the callee is
	// known, the callee's effects replace the operation.
	Callee     Key = ".callee"
	MethodName Key = ".method"
	Arguments  Key = ".arguments"

	// An operation or guard is dropped when what it is Provided turns out to
	// be zero or unknown.
	Provided Key = ".provided"
)

// Remote reports whether operations of the class leave the process.
func (c Class) Remote() bool {
	switch c {
	case HTTP, RPC, SQL, Cache, Broker, Dial, Handshake, Lookup, Exec, Read:
		return true
	}
	return false
}

// CallTo returns the properties that make an operation a call.
func CallTo(callee *Term, method string, args []*Term) []Field {
	return []Field{Callee.Is(callee), MethodName.Is(Str(method)), Arguments.Is(ListOf(args...))}
}

// Waits returns the cases of a Select that blocks, or nil for any other operation.
func (t *Term) Waits() []*Term {
	if t.Class() != Select || t.Get(Polls).IsTrue() {
		return nil
	}
	cases, _ := t.Get(Cases).Elements()
	return cases
}
