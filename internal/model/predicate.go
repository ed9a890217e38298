package model

import "slices"

// Classes of the predicates that libraries have built in.
const (
	AnyError   Class = "AnyError"
	Unfinished Class = "Unfinished" // neither an error nor a true Flag
	Codes      Class = "Codes"      // the Code lies between Low and High
	Unless     Class = "Unless"     // the predicate On does not hold
	Classified Class = "Classified" // the classifier On, or its method MethodName, returns Low
)

// Properties of those predicates.
const (
	Low  Key = ".low"
	High Key = ".high"
)

// Judge returns what a predicate says of an outcome. Besides a func or a
// built-in one, a predicate may be a constant, a list of which any one must
// hold, or the sentinel, error value or name of a cause that the error must have.
func (t *Term) Judge(o Outcome) Truth {
	switch t = t.Unbox(); t.Kind {
	case Zero, Integer:
		return Certainly(t.IsTrue())
	case List:
		verdict := No
		for _, p := range t.Args {
			if answer := p.Judge(o); answer == Yes {
				return Yes
			} else if answer == Maybe {
				verdict = Maybe
			}
		}
		return verdict
	case Choice:
		return unanimous(t.Args, func(p *Term) Truth { return p.Judge(o) })
	case Closure:
		answers, summary := t.Answers(o), t.Func.Complete().Errors
		if summary.Partial && !slices.ContainsFunc(summary.Courses, func(r Course) bool { return r.Admits(o, t.Args...) == Yes }) {
			answers = append(answers, Outcome{Flag: No})
		}
		return unanimous(answers, func(o Outcome) Truth { return o.Flag })
	}
	if test, ok := t.test(); ok {
		return o.Passes(test)
	}
	switch t.Class() {
	case Unless:
		return t.Get(On).Judge(o).Not()
	case Unfinished:
		return Course{When: []Test{{Ask: IsError, Not: true}, {Ask: IsSet, Not: true}}}.Admits(o)
	case Classified:
		classifier := t.classifier()
		if classifier.Kind != Closure {
			return classifier.Judge(o)
		}
		return unanimous(classifier.Answers(o), func(o Outcome) Truth { return Certainly(int64(o.Code) == t.Get(Low).Number) })
	}
	return Maybe
}

// test returns the one test that a predicate amounts to, if it does.
func (t *Term) test() (Test, bool) {
	switch t.Class() {
	case AnyError:
		return Test{Ask: IsError}, true
	case Codes:
		return Test{Ask: InRange, Low: int(t.Get(Low).Number), High: int(t.Get(High).Number)}, true
	case Unless, Unfinished, Classified:
		return Test{}, false
	}
	return Test{Ask: HasCause, Cause: t.AsCause()}, t.AsCause() != ""
}

// classifier returns the func of a Classified, or the predicate that the catalog gives in its place.
func (t *Term) classifier() *Term {
	calls, complete := Resolve(t.Get(On), t.Get(MethodName).Name, nil, nil)
	switch {
	case !complete || len(calls) != 1:
		return Anything
	case calls[0].Func.Site == nil:
		return calls[0].Result(0)
	}
	return Bind(calls[0].Func)
}

// Answers returns what a func may return when it is given an outcome. A
// classifier's constant is the Code. There are none if that is not known.
func (t *Term) Answers(o Outcome) []Outcome {
	if t = t.Unbox(); t.Kind != Closure {
		return nil
	}
	return follow(t.Func.Complete().Errors.Courses, o, t.Args...)
}

func unanimous[T any](voters []T, vote func(T) Truth) Truth {
	verdict := Maybe
	for i, v := range voters {
		answer := vote(v)
		if i > 0 && answer != verdict {
			return Maybe
		}
		verdict = answer
	}
	return verdict
}

// AsCause returns the cause that a sentinel, an error value or a name stands for, or "".
func (t *Term) AsCause() Cause {
	switch t = t.Unbox(); {
	case t.Origin != nil && t.Origin.Kind == Global:
		return Cause(t.Origin.Name)
	case t.Kind == Global || t.Kind == Text || t.Kind == Object:
		return Cause(t.Name)
	}
	return ""
}

// decides reports whether enough is known of a predicate for it to Judge.
func (t *Term) decides() bool {
	if t = t.Unbox(); t.Kind == Closure {
		return len(t.Func.Complete().Errors.Courses) > 0
	}
	return t.Kind == List || t.AsCause() != ""
}
