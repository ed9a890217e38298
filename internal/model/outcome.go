package model

import (
	"math"
	"slices"
	"strings"
)

// A Truth is an answer that may not be known.
type Truth int8

const (
	Maybe Truth = iota
	Yes
	No
)

// Certainly returns Yes or No.
func Certainly(b bool) Truth {
	if b {
		return Yes
	}
	return No
}

// Not returns the opposite answer.
func (t Truth) Not() Truth {
	if t == Maybe {
		return Maybe
	}
	return Certainly(t == No)
}

// A Cause is something that an error can be asked about: the qualified name
// of a sentinel or of a type, or a trait: "Timeout" is true, or the error has a method "Timeout()".
type Cause string

// Causes that stand for what is not known of an error.
const (
	AnyTrait Cause = "some trait" // it has fields or methods whose values are not known
	AnyCause Cause = "some cause" // code that is not understood may make errors.Is find anything in it
)

// Causes is a set of causes that can be compared with ==.
type Causes string

const causeSeparator = "\n"

// All returns the causes in order.
func (s Causes) All() []Cause {
	var all []Cause
	for c := range strings.SplitSeq(string(s), causeSeparator) {
		if c != "" {
			all = append(all, Cause(c))
		}
	}
	return all
}

// Has reports whether c is in the set.
func (s Causes) Has(c Cause) bool {
	for member := range strings.SplitSeq(string(s), causeSeparator) {
		if Cause(member) == c {
			return c != ""
		}
	}
	return false
}

// With returns the set with more causes in it.
func (s Causes) With(more ...Cause) Causes {
	if !slices.ContainsFunc(more, func(c Cause) bool { return !s.Has(c) }) {
		return s
	}
	return causesOf(append(s.All(), more...))
}

// Union returns the causes of both sets.
func (s Causes) Union(t Causes) Causes {
	if s == "" {
		return t
	}
	return s.With(t.All()...)
}

// Without returns the set less one cause.
func (s Causes) Without(c Cause) Causes {
	return causesOf(slices.DeleteFunc(s.All(), func(d Cause) bool { return d == c }))
}

func causesOf(causes []Cause) Causes {
	slices.Sort(causes)
	var set strings.Builder
	for _, c := range slices.Compact(causes) {
		set.WriteString(string(c) + causeSeparator)
	}
	return Causes(set.String())
}

// An Error describes an error value, by itself or by how it is made from another.
type Error struct {
	Form   ErrorForm
	Self   Cause  // what == or a type assertion matches
	Causes Causes // what errors.Is and errors.As find, besides what it wraps
}

// An ErrorForm is how an error relates to the one that it is made from.
type ErrorForm uint8

const (
	Nil       ErrorForm = iota
	Bare                // that very error
	Wrapped             // wraps that error
	Fresh               // not nil, and hides that error if there is one
	Unrelated           // another call's error, or one that is not known; may be nil
)

// Sentinel returns the error that is, or has the type, c.
func Sentinel(c Cause) Error { return Error{Form: Fresh, Self: c, Causes: Causes("").With(c)} }

// Of returns what e stands for when it is made from inner.
func (e Error) Of(inner Error) Error {
	switch {
	case e.Form == Bare:
		return inner
	case e.Form != Wrapped:
		return e
	case inner.Form == Bare || inner.Form == Wrapped:
		return Error{Wrapped, e.Self, e.Causes.Union(inner.Causes)}
	}
	return Error{Fresh, e.Self, e.Causes.Union(inner.Causes)}
}

// An Outcome is how a call ended.
type Outcome struct {
	Error Error // Nil, Fresh or Unrelated
	Code  int   // the HTTP status or RPC code in its results or its error, or 0
	Flag  Truth // its first boolean result

	// Exact says that the error has no trait but those among its Causes.
	Exact bool
}

// Outcomes that rules often ask about.
var (
	Succeeded   = Outcome{Code: 200}
	Failed      = Outcome{Error: Error{Form: Fresh}} // with no cause that code could name
	Canceled    = Outcome{Error: Sentinel("context.Canceled")}
	Unavailable = Outcome{Error: Error{Form: Fresh}, Code: 14} // an RPC that found no server
	TimedOut    = Outcome{Error: Error{Fresh, Expiry, Causes("").With(Expiry, "Timeout", "Temporary", "Timeout()", "Temporary()")}}
)

// Outages are the ways in which a dependency that is down or overloaded makes a call end.
var Outages = []Outcome{Failed, TimedOut.Wrap(), Status(500), Status(503), Status(429), Status(401), Unavailable}

// The codes by which an RPC tells of the end of its context.
const CanceledCode, DeadlineCode = 1, 4

// Expiry is the error of a context whose deadline has passed.
const Expiry Cause = "context.DeadlineExceeded"

// Status returns the outcome of an HTTP call that got a reply.
func Status(code int) Outcome { return Outcome{Code: code} }

// FailedWith returns the outcome of a call that returned a sentinel, or an error of a type.
func FailedWith(c Cause) Outcome { return Outcome{Error: Sentinel(c)} }

// Wrap returns the outcome with its error wrapped, as an HTTP client returns it.
func (o Outcome) Wrap() Outcome {
	o.Error = Error{Form: Wrapped}.Of(o.Error)
	return o
}

// Bad reports whether the outcome is known to be an error or a failing status.
func (o Outcome) Bad() bool { return o.Error.Form == Fresh || o.Code >= 400 }

// Replies returns outcomes, and for each that has a failing status that status with no error.
func Replies(outcomes []Outcome) []Outcome {
	for _, o := range outcomes {
		if o.Code >= 400 {
			outcomes = include(outcomes, Outcome{Code: o.Code, Exact: o.Exact})
		}
	}
	return outcomes
}

// A Test is a question that code asks of an outcome, with the answer.
type Test struct {
	Ask       Question
	Cause     Cause
	Low, High int // of InRange
	Not       bool

	// A trait may be decided by a value that the function is given, a predicate
	// or a sentinel. Subject, from 1, is then its place among the values bound
	// to the closure that the test belongs to.
	Subject int
}

// A Question is a kind of test.
type Question uint8

const (
	IsError  Question = iota // the error is not nil
	HasCause                 // errors.Is or errors.As finds Cause
	IsCause                  // == or a type assertion matches Cause
	HasTrait                 // code that is not understood, named by Cause, says yes
	InRange                  // the Code lies between Low and High
	IsSet                    // the Flag is true
)

// Highest is the High of a range that has no upper end.
const Highest = math.MaxInt32

// Negated returns the test with the other answer.
func (t Test) Negated() Test {
	t.Not = !t.Not
	return t
}

// Passes reports whether the outcome gives the test's answer.
func (o Outcome) Passes(t Test) Truth {
	if t.Not {
		return o.Passes(t.Negated()).Not()
	}
	switch {
	case t.Ask == InRange:
		return Certainly(t.Low <= o.Code && o.Code <= t.High)
	case t.Ask == IsSet:
		return o.Flag
	case o.Error.Form == Unrelated:
		return Maybe
	case t.Ask == IsError:
		return Certainly(o.Error.Form != Nil)
	case t.Ask == IsCause:
		return Certainly(o.Error.Self == t.Cause)
	case o.Error.Causes.Has(t.Cause):
		return Yes
	case o.Error.Causes.Has(AnyCause):
		return Maybe
	case t.Ask == HasCause || o.Exact && !o.Error.Causes.Has(AnyTrait):
		return No
	}
	return Maybe
}
