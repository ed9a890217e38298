package retrybudget

import (
	"iter"
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/failure"
)

// A retry is a Retry or Repeat guard, on the path to an operation that may fail.
type retry struct {
	model.Layer
	effect *model.Effect
	// Its neighbours on the same goroutine, outermost first.
	outside, inside []model.Layer
}

// retries returns the retries that a failure of the effect's operation comes back to, outermost first.
func retries(e *model.Effect) iter.Seq[retry] {
	return func(yield func(retry) bool) {
		if !isRetried(e) || !failure.MayFail(e) {
			return
		}
		layers := attached(e)
		first := 0
		for i, l := range layers {
			if l.Class() == model.Rotation {
				first = i
			}
		}
		for i := first; i < len(layers); i++ {
			if l := layers[i]; (l.Class() == model.Retry || l.Class() == model.Repeat) && !yield(retry{l, e, layers[:i], layers[i+1:]}) {
				return
			}
		}
	}
}

// isRetried reports whether an effect is an attempt of some retry, or one of its waits.
func isRetried(e *model.Effect) bool {
	return e.Under(model.Retry) || e.Under(model.Repeat) || e.Under(model.Backoff)
}

// attached returns the guards that wait for the effect's operation, and the one that starts it off.
func attached(e *model.Effect) []model.Layer {
	var layers []model.Layer
	for l := range e.Path.Layers() {
		if l.Detaches() || l.Class() == model.Entry {
			layers = nil
		}
		layers = append(layers, l)
	}
	return layers
}

// name returns what a message calls the retry.
func (r retry) name() string {
	switch {
	case r.Has(model.Builtin):
		return "the " + r.Get(model.Builtin).Name + " client"
	case r.HomeMade() && r.caller() == r.Frame:
		return r.Frame.Site.Function
	}
	return r.caller().Callee + " in " + r.caller().Site.Function
}

// caller returns the frame that calls a library or a helper to do the
// retrying, in the function that wrote the attempt. Otherwise it is the retry's own.
func (r retry) caller() *model.Frame {
	author, caller := r.Frame.Site, r.Frame
	for f := range r.Frame.All() {
		if !f.Site.Is(r.Frame.Site) {
			author = f.Site
			break
		}
	}
	for _, f := range slices.Backward(r.above()) {
		switch {
		case f.Marks&model.Wired != 0:
		case f.Site.Is(caller.Site) && !r.HomeMade():
			caller = f // a catalog entry's frames share the site of the call to it
		case f.Site.Function == author.Function && caller.Site.Function != author.Function:
			caller = f
		}
	}
	return caller
}

// attempts returns the most attempts that the retry makes, if that is a known number.
func (r retry) attempts() (most int64, known bool) {
	for _, alt := range r.Get(model.Attempts).Alternatives() {
		n, ok := alt.Int()
		if !ok || n <= 0 {
			return 0, false
		}
		most = max(most, n)
	}
	return most, true
}

// firstWait returns the wait after the first attempt, if it is known.
func (r retry) firstWait() (time.Duration, bool) {
	n, known := r.Get(model.Wait).Alternatives()[0].Int()
	return time.Duration(n), known
}

// waiting returns the least time that the retry's waits add up to, if its attempts and first wait are known.
func (r retry) waiting() (total time.Duration, known bool) {
	const most = 64 // waits to add up; doubling overflows beyond
	attempts, counted := r.attempts()
	wait, timed := r.firstWait()
	growth, _ := r.Get(model.Growth).Int()
	longest, capped := r.Get(model.MaxWait).Duration()
	if !capped {
		longest = 24 * time.Hour
	}
	for range min(attempts-1, most) {
		total += wait
		wait = max(wait, min(wait/100*time.Duration(growth), longest))
	}
	return total, counted && timed
}

// sees returns the failures that reach the retry when the operation ends in one of the given ways.
func (r retry) sees(outcomes ...model.Outcome) []model.Outcome {
	var seen []model.Outcome
	for _, o := range outcomes {
		if possible(r.effect.Op, o) {
			seen = append(seen, r.effect.Reaching(r.Layer, model.Layer{}, o)...)
		}
	}
	return slices.DeleteFunc(seen, func(o model.Outcome) bool { return !o.Bad() && o.Flag == model.Maybe })
}

// always reports whether one of the given ends of the operation makes every attempt fail in a way that matches.
func (r retry) always(ends []model.Outcome, match func(model.Outcome) bool) bool {
	return slices.ContainsFunc(ends, func(end model.Outcome) bool {
		seen := r.sees(end)
		return len(seen) > 0 && !slices.ContainsFunc(seen, func(o model.Outcome) bool { return !match(o) })
	})
}

// possible reports whether an operation can end with o. Statuses belong to HTTP, and codes to RPC.
func possible(op *model.Term, o model.Outcome) bool {
	switch {
	case o.Code == 0 || op.Class() == model.OpaqueCall:
		return true
	case o.Error.Form == model.Nil:
		return op.Class() == model.HTTP
	}
	return op.Class() == model.RPC
}

// remote reports whether the retry repeats a call that leaves the process. A
// method of an interface is taken to, except where it may be a consumer's blocking read:
// one that is given no more than a constant number, such as a batch size or a timeout.
func (r retry) remote() bool {
	op := r.effect.Op
	switch {
	case op.Class() != model.OpaqueCall:
		return op.Class() != model.Read
	case isGivenFunc(op):
		return false
	case r.Class() == model.Retry:
		return op.Has(model.Context) || op.Get(model.MethodName).IsSet()
	}
	args, _ := op.Get(model.Arguments).Elements()
	return op.Has(model.Context) && len(args) > 1 && slices.ContainsFunc(args[1:], func(arg *model.Term) bool { return arg.Kind != model.Integer })
}

// request returns the frame at which the request that waits for the retry begins, or nil.
func (r retry) request() *model.Frame { return requestAround(r.effect, r.Layer) }

func requestAround(e *model.Effect, layer model.Layer) (request *model.Frame) {
	for f := range e.Path.All() {
		if f.Marks&model.InRequest != 0 {
			request = f
		}
		for _, g := range f.Guards {
			switch {
			case (model.Layer{Term: g, Frame: f}) == layer:
				return request
			case g.Class() == model.Entry:
				request = f
			case g.Detaches():
				request = nil
			}
		}
	}
	return nil
}

// deadline returns the shortest known timeout around the retry that its attempts run under.
func (r retry) deadline() (limit time.Duration, layer model.Layer) {
	return r.shortest(r.outside)
}

// attemptTimeout returns the shortest known timeout of a single attempt, or 0.
func (r retry) attemptTimeout() time.Duration {
	limit, _ := r.shortest(r.inside)
	return limit
}

func (r retry) shortest(layers []model.Layer) (limit time.Duration, layer model.Layer) {
	for _, l := range layers {
		d, known := l.Get(model.Limit).Duration()
		if l.Class() != model.Timeout || !known || limit != 0 && d >= limit {
			continue
		}
		if !l.Has(model.Context) || model.Descends(r.effect.Op.Get(model.Context), l.Get(model.Context)) {
			limit, layer = d, l
		}
	}
	return limit, layer
}

// hasTimeout reports whether one of layers may set a time limit.
func hasTimeout(layers []model.Layer) bool {
	return slices.ContainsFunc(layers, func(l model.Layer) bool { return l.Class() == model.Timeout && !l.Get(model.Limit).IsZero() })
}
