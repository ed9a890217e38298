// Package retry recognises home-made retries: code in which a failed call is
// made again to the same target, by a loop, by recursion or by being written twice.
package retry

import (
	"cmp"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// Mark puts the calls that f repeats under a Retry or Repeat guard, and
// the waits between them under a Backoff.
func Mark(f *body.Function) {
	var cycles *cycles
	backoffs := make(map[*body.Step]bool)
	for _, s := range f.Steps {
		call, ok := s.Instr.(*ssa.Call)
		if !ok || !mayBeAttempt(s) {
			continue
		}
		if rotates(f, call) {
			f.Guard(s, model.New(model.Rotation, s.Site), call)
		}
		if cycles == nil {
			cycles = cyclesOf(f)
		}
		for _, c := range cycles.around(call) {
			a := &attempt{Function: f, step: s, call: call, cycle: c, earlier: cycles.copiesBefore(call, c)}
			if guard := a.guard(); guard != nil {
				a.install(guard, backoffs)
			}
		}
	}
}

// mayBeAttempt reports whether a step can fail, and leaves the process or is a stub for a call that does.
func mayBeAttempt(s *body.Step) bool {
	return failure.CanFail(s) ||
		body.Fallible(s.Call().Signature()) && !slices.ContainsFunc(s.Effects, blocks) && !isStandard(s.Instr.(*ssa.Call))
}

// An attempt is a call, and one way in which it may be made again.
type attempt struct {
	*body.Function
	step    *body.Step
	call    *ssa.Call
	cycle   *cycle
	earlier int64 // copies of the call that come before the cycle

	walker    *failure.Walker
	rounds    []failure.Path // the paths that lead to the next attempt
	mayFinish bool           // a success may leave the cycle
	limits    limits
	waits     waits
	target    target
}

// What a path may meet on its way to the next attempt.
const (
	wentRound    failure.Notes = 1 << iota
	waited                     // or may have
	paused                     // at one of its own waits
	testedCount                // compared a counter with its limit
	steppedCount               // changed a counter that is kept in memory
	allowedCount               // asked something that counts for itself
	passedExit                 // passed a way out that depends on neither the outcome nor a counter
	movedOn                    // changed a variable that the target depends on
	tookInput                  // waited for the next connection or message
	askedContext               // let a function that is given a context decide whether to go on
)

// guard returns the attempt's guard, or nil if no failure is repeated.
func (a *attempt) guard() *model.Term {
	if a.target = a.findTarget(); a.target.varies || !a.mayRepeat() {
		return nil
	}
	a.findLimits()
	a.walker = a.newWalker()
	a.rounds = a.follow(a.walker)
	class := model.Retry
	if a.repeatsSuccess() {
		if class = model.Repeat; a.target.unsure || a.cycle.loop == nil || a.cycle.loop != a.LoopOf(a.call.Block()) || !failure.CanFail(a.step) {
			return nil
		}
		// A server's loop makes the call once for each thing that arrives.
		a.rounds = slices.DeleteFunc(a.rounds, func(p failure.Path) bool { return p.Notes&tookInput != 0 })
	}
	repeats := a.predicate("repeats", a.rounds)
	if !slices.ContainsFunc(a.failures(repeats), func(o model.Outcome) bool { return repeats.Judge(o) != model.No }) {
		return nil
	}
	fields := slices.Concat(a.limitFields(), a.waitFields(class))
	fields = append(fields, model.Repeats.Is(repeats))
	if !failure.CanFail(a.step) && !a.resemblesStub() {
		return nil
	}
	if !a.mayFinish {
		fields = append(fields, model.Supervises.Is(model.True))
	}
	if switches := a.switches(); switches != nil {
		fields = append(fields, model.Switches.Is(model.ListOf(switches...)))
	}
	if ctx := a.outlivedContext(); ctx != nil && class == model.Retry {
		fields = append(fields, model.Persists.Is(ctx))
	}
	a.cycle.site = cmp.Or(a.cycle.site, a.step.Site)
	return model.New(class, a.cycle.site, fields...)
}

// resemblesStub reports whether a call that does nothing remote is retried as if it did.
// A search through a list, or an event loop, also goes on until some call succeeds.
func (a *attempt) resemblesStub() bool {
	return a.ContextArgument(a.call) != nil || len(a.call.Call.Args) == 0 ||
		!a.target.unsure && slices.ContainsFunc(a.limits.tests, func(t test) bool { return t.attempts.Kind == model.Integer })
}

// mayRepeat is a quick look at whether any failure leads back to the call.
func (a *attempt) mayRepeat() bool {
	w := failure.NewWalker(a.Function)
	w.Visit = a.cycle.visit
	paths, _ := w.FollowFailure(a.call)
	return slices.ContainsFunc(paths, func(p failure.Path) bool { return a.cycle.completedBy(p, a.call) })
}

// install applies the guard, and a Backoff to each wait that is not yet among backoffs.
func (a *attempt) install(guard *model.Term, backoffs map[*body.Step]bool) {
	start := a.cycle.start(a.call)
	a.Guard(a.step, guard, start)
	if guard.Class() != model.Retry {
		return
	}
	if !failure.CanFail(a.step) {
		a.step.Perform(model.StubAt(a.step.Site))
	}
	fields := []model.Field{model.Attempts.Is(guard.Get(model.Attempts)), model.Heeds.Is(model.Bool(!a.goesOnWhenCanceled()))}
	if ctx := a.context(); ctx != nil {
		fields = append(fields, model.Context.Is(ctx))
	}
	for _, s := range a.waits.steps {
		if !backoffs[s] {
			backoffs[s] = true
			backoff := model.New(model.Backoff, guard.Site, slices.Clone(fields)...)
			if longest, known := a.longestSleep(s, guard.Get(model.Attempts)); known {
				backoff = backoff.With(model.MaxWait, model.Int(int64(longest)))
			}
			a.Guard(s, backoff, s.Instr)
		}
	}
	// The guard stands for all that the function does when it calls itself.
	for _, call := range a.cycle.calls {
		if a.cycle.recursive && !a.cycle.indirect {
			a.StepAt(call).Effects = nil
		}
	}
}

// steps returns the steps of the cycle.
func (a *attempt) steps() iter.Seq[*body.Step] {
	return func(yield func(*body.Step) bool) {
		for _, b := range a.cycle.blocks {
			for _, instr := range b.Instrs {
				if s := a.StepAt(instr); s != nil && !yield(s) {
					return
				}
			}
		}
	}
}

func (a *attempt) newWalker() *failure.Walker {
	w := failure.NewWalker(a.Function)
	w.Watched, w.Visit = slices.Concat(a.target.variables, a.limits.variables(), a.limits.gates), a.visit
	return w
}

// follow returns the paths by which the same call is made again.
func (a *attempt) follow(w *failure.Walker) []failure.Path {
	paths, complete := w.Follow(a.call)
	if !complete {
		return nil
	}
	var prefix failure.Notes
	for _, instr := range a.cycle.prefix(a.Function, a.call) {
		notes, _ := a.visit(instr)
		prefix |= notes
	}
	for i := range paths {
		paths[i].Notes |= prefix
	}
	return slices.DeleteFunc(paths, func(p failure.Path) bool {
		leaves := !a.cycle.completedBy(p, a.call)
		a.mayFinish = a.mayFinish || leaves && !w.Expired && p.Admits(model.Succeeded) != model.No && p.Last != ssa.Instruction(a.call)
		return leaves
	})
}

func (a *attempt) visit(instr ssa.Instruction) (notes failure.Notes, stop bool) {
	if notes, stop = a.cycle.visit(instr); stop || instr == ssa.Instruction(a.call) {
		return notes, true
	}
	return notes | a.noteWait(instr) | a.noteLimit(instr) | a.noteTarget(instr), false
}
