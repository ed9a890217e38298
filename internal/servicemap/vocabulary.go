package servicemap

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/servicemap/outline"
)

// This file reads the model's operations and guards in the map's terms.

// kindOf returns the kind of an operation, and whether the map counts it.
// Locks, plain channel operations and computing are taken to be quick.
func kindOf(op *model.Term) (CallKind, bool) {
	if _, delays := op.Delay(); delays {
		return Pause, true
	}
	switch class := op.Class(); {
	case class.Remote():
		return CallKind(class), !op.Has(model.Provided) || op.Get(model.Provided).IsSet()
	case class == model.OpaqueCall:
		return Unseen, !op.Has(model.Stub) && (op.Has(model.Context) || op.Has(model.Fallible))
	case class == model.Acquire:
		return Queue, !op.Get(model.Polls).IsTrue() && !op.Has(model.Reports)
	case class == model.Enqueue:
		return Queue, op.Get(model.Blocks).IsTrue()
	}
	return "", false
}

func limitsRate(op *model.Term) bool { return op.Class() == model.Pace }

// contextOf returns the context whose end would end an operation.
func contextOf(op *model.Term) *model.Term {
	if op.Has(model.Context) {
		return op.Get(model.Context)
	}
	for _, ch := range op.Interrupts() {
		if ch.Has(model.Done) {
			return ch.Get(model.Done)
		}
	}
	return model.Nothing
}

// guardKindOf returns the kind of a guard, and whether the map shows it.
func guardKindOf(g *model.Term, joined bool) (GuardKind, bool) {
	switch g.Class() {
	case model.Retry:
		attempts, _ := retrySchedule(g)
		return Retry, attempts != exactly(1)
	case model.Breaker:
		return Breaker, true
	case model.Timeout:
		if g.Has(model.Limit) {
			return Timeout, limitOf(g.Get(model.Limit)).Kind != Unbounded
		}
		_, known := g.TimeLimit()
		return Timeout, known
	case model.Permit:
		return Bulkhead, !g.Has(model.Reports)
	case model.Fallback:
		return Fallback, true
	case model.Hedge:
		return Hedge, true
	case outline.Loop:
		return Loop, turnsOf(g) != exactly(1)
	case model.Goroutine:
		switch {
		case g.Get(model.Throttled).IsSet():
			return Pool, true
		case joined:
			return Parallel, true
		}
		return Background, true
	case "":
		return Policy, true
	}
	return "", false
}

func turnsOf(loop *model.Term) Bound {
	turns := boundOf(loop.Get(outline.Turns))
	turns.Value = max(turns.Value, 0)
	return turns
}

// retrySchedule returns a retry's attempts, and all the waits between them together.
func retrySchedule(retry *model.Term) (attempts, waits Bound) {
	attempts = limitOf(retry.Get(model.Attempts))
	if retry.Has(model.Uncounted) && !retry.Get(model.Uncounted).IsZero() {
		attempts = unbounded
	}
	if attempts.Kind == Unbounded && retry.Has(model.Limit) && !retry.Get(model.Limit).IsZero() {
		attempts = unknown // as many as fit
	}
	wait, growth, longest := boundOf(retry.Get(model.Wait)), boundOf(retry.Get(model.Growth)), limitOf(retry.Get(model.MaxWait))
	const mostSummed = 1000
	switch {
	case wait == Bound{} || attempts == exactly(1):
		return attempts, Bound{}
	case attempts.Kind != Known || attempts.Value > mostSummed || retry.Get(model.Jitter).IsTrue():
		return attempts, Bound{Kind: max(attempts.Kind, Unknown)}
	case wait.Kind != Known || growth.Kind != Known && attempts.Value > 2:
		return attempts, Bound{Unknown, wait.Value}
	}
	for range attempts.Value - 1 {
		waits = waits.plus(wait.cappedAt(longest))
		wait = wait.cappedAt(longest).times(growth)
		wait.Value /= 100
	}
	return attempts, waits
}

// watchedBy returns the context that ends a retry's waits.
func watchedBy(retry, scope *model.Term) *model.Term {
	keys := []model.Key{model.Watches, model.Context}
	if i := slices.IndexFunc(keys, retry.Has); i >= 0 {
		return retry.Get(keys[i])
	}
	return scope
}
