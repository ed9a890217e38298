package decoratororder

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var breakerSettings = &rule.Rule{Name: "breaker-settings", Check: func(p *rule.Pass) {
	report(p, builds(p), func(s *stack) *hazard {
		circuit := s.circuit()
		return cmp.Or(wrongUnit(p, circuit), unreachable(circuit), flawedTrip(p, circuit), failsOnNil(p, circuit), wrongRate(p, circuit))
	})
	report(p, breakers(p), func(s *stack) *hazard { return cmp.Or(countsSuccess(p, s), countsHedges(p, s)) })
}}

// shortestSetting is less than any duration that a breaker is given on purpose.
const shortestSetting = time.Millisecond

// durations are a circuit's settings of time, as messages name them.
var durations = []struct {
	key  model.Key
	name string
}{{model.Limit, "call timeout"}, {model.Pause, "open period"}, {model.Forgets, "interval"}, {model.Window, "window"}}

func wrongUnit(p *rule.Pass, circuit *model.Term) *hazard {
	// A Duration of whole milliseconds that is read as milliseconds is a multiple of this.
	const squared = time.Millisecond * time.Millisecond
	for _, setting := range durations {
		for _, value := range circuit.Get(setting.key).Alternatives() {
			switch d, ok := value.Duration(); {
			case ok && d < shortestSetting:
				return &hazard{
					message: fmt.Sprintf("the breaker's %s is %s, as a bare number is nanoseconds, so it cannot hold back any call; give the number a unit", setting.name, d),
					fix:     func(at *model.Site) *rule.Fix { return addUnit(p, at, d) },
				}
			case ok && d%squared == 0 && circuit.Has(model.Milliseconds):
				meant := d / time.Millisecond
				return &hazard{
					message: fmt.Sprintf("the breaker's %s is read as milliseconds, so %s becomes %s; convert the duration to milliseconds", setting.name, meant, d),
					fix:     func(at *model.Site) *rule.Fix { return toMilliseconds(p, at, meant) },
				}
			}
		}
	}
	return nil
}

func unreachable(circuit *model.Term) *hazard {
	threshold, counted := circuit.Get(model.Threshold).Int()
	capacity, capped := circuit.Get(model.Capacity).Int()
	percent, _ := circuit.Get(model.Percent).Int()
	var flaw, remedy string
	switch {
	case counted && capped && threshold > capacity:
		flaw, remedy = fmt.Sprintf("needs %d failures among the last %d calls", threshold, capacity), "give the failures first, then the calls"
	case counted && threshold <= 0 && circuit.Has(model.ExactCount):
		flaw, remedy = fmt.Sprintf("has a threshold of %d, which no count of failures equals", threshold), "make it at least 1"
	case percent > 100:
		flaw, remedy = fmt.Sprintf("needs %d%% of its calls to fail", percent), "use a percentage of at most 100"
	case circuit.Get(model.Opener).IsZero():
		flaw, remedy = "has no opener", "set one"
	default:
		return nil
	}
	return &hazard{message: fmt.Sprintf("the breaker %s, so it never opens; %s", flaw, remedy)}
}

func wrongRate(p *rule.Pass, circuit *model.Term) *hazard {
	rate, _ := circuit.Get(model.Rate).Int()
	if rate <= 1 {
		return nil
	}
	return &hazard{
		message: fmt.Sprintf("the breaker's failure rate is %d where a share from 0 to 1 is wanted, so building it panics; divide it by 100", rate),
		fix:     func(at *model.Site) *rule.Fix { return toShare(p, at, rate) },
	}
}

func flawedTrip(p *rule.Pass, circuit *model.Term) *hazard {
	trips := circuit.Get(model.Trips)
	if trips.Kind != model.Closure || trips.Func.Breaker.Flaw == nil {
		return nil
	}
	flaw := trips.Func.Breaker.Flaw
	h := &hazard{culprit: flaw.Site}
	switch flaw.Kind {
	case model.RatioAsPercent:
		bound, _ := (&model.Call{Func: trips.Func, Args: trips.Args}).Substitute(flaw.Bound).Int()
		if bound <= 1 {
			return nil
		}
		h.message = fmt.Sprintf("the breaker's failure ratio is compared with %d but is at most 1, so it never opens; divide the bound by 100", bound)
		h.fix = func(at *model.Site) *rule.Fix { return cmp.Or(toShare(p, flaw.Site, bound), toShare(p, at, bound)) }
	case model.IntegerDivision:
		h.message = "the breaker's failure ratio comes from an integer division, so it is 0 unless every call fails; divide as floats"
		h.fix = func(*model.Site) *rule.Fix { return divideAsFloats(p, flaw.Site) }
	case model.NeverTrips:
		h.message = "the breaker's trip condition is false even when every call fails, so it never opens; compare the count of failures with a limit"
	}
	return h
}

const nilMessage = "the breaker takes a nil error for a failure, so healthy calls open it; count only errors that are not nil"

func failsOnNil(p *rule.Pass, circuit *model.Term) *hazard {
	guard := model.New(model.Breaker, nil, model.On.Is(circuit))
	if filter := nilFilter(circuit.Get(model.Counts)); filter != nil && guard.Tallies(model.Succeeded) == model.Yes {
		return &hazard{message: nilMessage, culprit: filter.Func.Site, fix: func(*model.Site) *rule.Fix { return acceptNil(p, filter) }}
	}
	return nil
}

// countsSuccess is like failsOnNil, for a filter that comes with the call.
func countsSuccess(p *rule.Pass, s *stack) *hazard {
	filter := nilFilter(s.guard.Get(model.Counts))
	if s.guard.Tallies(model.Succeeded) != model.Yes || filter == nil && (!s.guard.Has(model.Reports) || s.guard.Tallies(model.Failed) != model.No) {
		return nil
	}
	return &hazard{message: nilMessage, fix: func(*model.Site) *rule.Fix { return acceptNil(p, filter) }}
}

// nilFilter returns the func by which a predicate holds for a success, or nil.
func nilFilter(counts *model.Term) *model.Term {
	if counts.Judge(model.Succeeded) != model.Yes {
		return nil
	}
	if counts.Class() == model.Unless {
		counts = model.ListOf(counts.Get(model.On))
	} else {
		counts = model.ListOf(slices.DeleteFunc(slices.Clone(counts.Args), func(t *model.Term) bool { return t.Judge(model.Succeeded) != model.Yes })...)
	}
	if len(counts.Args) == 0 || counts.Args[0].Kind != model.Closure {
		return nil
	}
	return counts.Args[0]
}
