package model

import "slices"

// A Course is one way through a function, for the outcomes that pass its
// tests. Several courses may be open to one outcome.
type Course struct {
	When []Test
	End  End
}

// An End is what a function returns, in terms of the outcome that led there.
type End struct {
	Error     Error
	Flag      Truth
	Code      int  // the constant that it returns, unless it
	KeepsCode bool // hands on that of the outcome
}

// Of returns the outcome that the function's caller sees.
func (e End) Of(o Outcome) Outcome {
	o.Error, o.Flag = e.Error.Of(o.Error), e.Flag
	if !e.KeepsCode {
		o.Code = e.Code
	}
	return o
}

// Admits reports whether the outcome passes the course's tests. The values
// that decide some of them are in bound.
func (r Course) Admits(o Outcome, bound ...*Term) Truth {
	verdict := Yes
	for _, t := range r.When {
		answer := o.Passes(t)
		if 0 < t.Subject && t.Subject <= len(bound) && bound[t.Subject-1].decides() {
			if answer = bound[t.Subject-1].Judge(o); t.Not {
				answer = answer.Not()
			}
		}
		switch answer {
		case No:
			return No
		case Maybe:
			verdict = Maybe
		}
	}
	return verdict
}

// A Fate is what a function does with the outcome of one of its calls, while
// its other calls succeed and its contexts last. A nil Fate hands the outcome
// on as it is.
type Fate struct {
	// Courses leave out success where it can only lead to success.
	Courses []Course
}

// UnknownFate is that of a call whose paths could not all be followed.
var UnknownFate = &Fate{Courses: []Course{{End: End{Error: Error{Form: Unrelated}}}}}

// Of returns the outcomes that the function may have when the call has o.
// There are none if it never returns.
func (f *Fate) Of(o Outcome) []Outcome {
	if f == nil || o.Error.Form == Unrelated {
		return []Outcome{o}
	}
	outcomes := follow(f.Courses, o)
	if len(outcomes) == 0 && o.Error.Form == Nil {
		return []Outcome{{Exact: o.Exact}}
	}
	return outcomes
}

// Examples returns outcomes that the function singles out.
func (f *Fate) Examples() (all []Outcome) {
	if f != nil {
		for _, c := range f.Courses {
			all = include(all, c.Examples()...)
		}
	}
	return all
}

func follow(courses []Course, o Outcome, bound ...*Term) []Outcome {
	var outcomes []Outcome
	for _, r := range courses {
		if r.Admits(o, bound...) != No {
			outcomes = include(outcomes, r.End.Of(o))
		}
	}
	return outcomes
}

func include(outcomes []Outcome, more ...Outcome) []Outcome {
	for _, o := range more {
		if !slices.Contains(outcomes, o) {
			outcomes = append(outcomes, o)
		}
	}
	return outcomes
}

// An ErrorSummary is what a function makes of an error or a reply that it is
// given: a predicate's verdict, or a wrapper's result.
type ErrorSummary struct {
	Role    ErrorRole
	Courses []Course
	// OfError says that the courses speak of a parameter that is an error.
	OfError bool
	// Counts says that the function may fail or refuse because of a number that it is given.
	Counts bool
	// Partial says that a predicate is false of outcomes that take no course.
	Partial bool
}

// An ErrorRole names a function whose meaning depends on its other arguments.
type ErrorRole string

const (
	FindsValue ErrorRole = "is"     // (error, sentinel)
	FindsType  ErrorRole = "as"     // (error, pointer to a target), or (error) with the target as a result
	Formats    ErrorRole = "format" // (format, operands)
	Joins      ErrorRole = "join"   // (errors)
)

// Examples returns outcomes that a predicate singles out.
func (t *Term) Examples() []Outcome {
	t = t.Unbox()
	if t.Class() == Classified {
		return t.classifier().Examples()
	}
	if test, ok := t.test(); ok {
		return examples([]Test{test})
	}
	var all []Outcome
	switch t.Kind {
	case List, Choice:
		for _, p := range t.Args {
			all = include(all, p.Examples()...)
		}
	case Closure:
		for _, r := range t.Func.Complete().Errors.Courses {
			all = include(all, r.Examples(t.Args...)...)
		}
	}
	return all
}

// Examples returns outcomes that have what the course's tests look for, and no other trait.
func (r Course) Examples(bound ...*Term) []Outcome {
	all := examples(r.When)
	for _, t := range r.When {
		if 0 < t.Subject && t.Subject <= len(bound) {
			all = include(all, bound[t.Subject-1].Examples()...)
		}
	}
	return all
}

func examples(tests []Test) []Outcome {
	o := Failed
	o.Exact = true
	for _, t := range tests {
		switch {
		case t.Not:
		case t.Ask == InRange:
			o.Code = max(o.Code, t.Low)
		case t.Cause != "":
			o.Error.Causes = o.Error.Causes.With(t.Cause)
			if t.Ask == IsCause {
				o.Error.Self = t.Cause
			}
		}
	}
	return []Outcome{o}
}

// Reaching returns the outcomes that a guard on the path may see when the
// guard from gives o. The zero Layer stands for the operation as from, and
// for the caller of the path's first function as to.
func (e *Effect) Reaching(to, from Layer, o Outcome) []Outcome {
	outcomes, started := []Outcome{o}, from.Term == nil
	through := func(step func(Outcome) []Outcome) {
		if !started {
			return
		}
		var next []Outcome
		for _, o := range outcomes {
			next = include(next, step(o)...)
		}
		outcomes = next
	}
	for _, f := range slices.Backward(slices.Collect(e.Path.All())) {
		for _, g := range slices.Backward(f.Guards) {
			if (Layer{g, f}) == to {
				return outcomes
			}
			through(func(o Outcome) []Outcome { return []Outcome{g.Leaves(o)} })
			started = started || Layer{g, f} == from
		}
		through(f.Fate.Of)
	}
	return outcomes
}
