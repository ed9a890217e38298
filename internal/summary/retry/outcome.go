package retry

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/failure"
)

// predicate returns a func that holds for the outcomes that take one of paths to the same target.
func (a *attempt) predicate(name string, paths []failure.Path) *model.Term {
	return a.predicateExcept(name, paths, nil)
}

// predicateExcept is like predicate, but has no verdict on outcomes that may also take another path.
func (a *attempt) predicateExcept(name string, paths, others []failure.Path) *model.Term {
	var courses []model.Course
	for flag, paths := range [...][]failure.Path{model.Yes: paths, model.No: others} {
		for _, p := range paths {
			if a.target.keptBy(p) {
				courses = append(courses, model.Course{When: p.When, End: model.End{Flag: model.Truth(flag)}})
			}
		}
	}
	summary := model.ErrorSummary{Courses: failure.Simplify(courses), OfError: true, Partial: true}
	fn := &model.Func{Name: name + " " + a.cycle.name(), Site: a.step.Site, Errors: summary}
	return model.Bind(fn, a.Terms(a.walker.Subjects, a.call)...)
}

// roundsThat returns a predicate for the outcomes whose every way round meets a condition.
func (a *attempt) roundsThat(name string, meets func(failure.Path) bool) *model.Term {
	var paths, others []failure.Path
	for _, p := range a.rounds {
		if meets(p) {
			paths = append(paths, p)
		} else {
			others = append(others, p)
		}
	}
	if len(paths) == 0 {
		return model.Nothing
	}
	return a.predicateExcept(name, paths, others)
}

// failures returns the ways in which the call may be seen to fail.
func (a *attempt) failures(repeats *model.Term) []model.Outcome {
	if !failure.HasError(a.call) && failure.HasFlag(a.call) {
		return slices.DeleteFunc(a.outcomes(model.Failed), func(o model.Outcome) bool { return o.Flag == model.Maybe })
	}
	return slices.Concat(model.Outages, model.Replies(repeats.Examples()))
}

// repeatsSuccess reports whether the cycle may go round although the call succeeded.
func (a *attempt) repeatsSuccess() bool {
	success := model.Succeeded
	if failure.HasFlag(a.call) {
		success.Flag = a.flagOnSuccess()
	}
	// What a predicate that is not understood says of nil is taken to end the cycle.
	asksTrait := func(t model.Test) bool { return t.Ask == model.HasTrait }
	return slices.ContainsFunc(a.rounds, func(p failure.Path) bool {
		return p.Admits(success) != model.No && !slices.ContainsFunc(p.When, asksTrait)
	})
}

func (a *attempt) flagOnSuccess() model.Truth {
	flags := make(map[model.Truth]bool)
	for _, o := range a.outcomes(model.Succeeded) {
		if o.Error.Form != model.Fresh {
			flags[o.Flag] = true
		}
	}
	if flags[model.Yes] == flags[model.No] || flags[model.Maybe] {
		return model.Maybe
	}
	return model.Certainly(flags[model.Yes])
}

// outcomes returns what the call may give when one of its operations ends with o.
func (a *attempt) outcomes(o model.Outcome) []model.Outcome {
	var all []model.Outcome
	for _, e := range a.step.Effects {
		if failure.MayFail(e) {
			all = append(all, e.Reaching(model.Layer{}, model.Layer{}, o)...)
		}
	}
	return all
}
