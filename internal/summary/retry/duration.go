package retry

import (
	"go/token"
	"go/types"
	"maps"
	"math"
	"slices"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// durationFields returns the properties that say how long the cycle's one wait lasts.
func (a *attempt) durationFields(s *body.Step, class model.Class) (fields []model.Field) {
	timed := slices.DeleteFunc(slices.Clone(s.Effects), func(e *model.Effect) bool { return !pauses(e) })
	if len(timed) != 1 {
		return nil
	}
	wait, _ := timed[0].Op.Delay()
	if wait.Alternatives()[0].Kind != model.Unknown && !slices.ContainsFunc(sources(s.Instr), a.mayBeRandom) {
		fields = append(fields, model.Jitter.Is(model.Bool(wait.Contains(isRandom))))
	}
	if class == model.Repeat {
		// An interval that seems to be zero is one that a flag or a file sets.
		wait = model.Compute(model.Default, wait, model.Anything)
	}
	switch {
	case a.remembers(s, timed[0].Op):
		return append(fields, model.Wait.Is(model.Either(wait, model.Anything)))
	case wait.Kind == model.Integer:
		return append(fields, model.Wait.Is(wait), model.Growth.Is(model.Int(100)))
	case a.doubles(s.Instr):
		return append(fields, model.Wait.Is(wait.Alternatives()[0]), model.Growth.Is(model.Int(200)))
	}
	return append(fields, model.Wait.Is(wait))
}

// remembers reports whether a wait comes from something that keeps state between
// attempts: a timer that is reset, or a policy. Its term then tells of the first wait only.
func (a *attempt) remembers(s *body.Step, wait *model.Term) bool {
	resets := func(c *model.Term) bool {
		timer := c.Get(model.On)
		return timer.Has(model.After) && !timer.Has(model.Ticks) && s.Call() == nil && !a.remakes(timer)
	}
	return slices.ContainsFunc(wait.Waits(), resets) || slices.ContainsFunc(sources(s.Instr), func(v ssa.Value) bool {
		call, ok := v.(*ssa.Call)
		return ok && a.cycle.owns(call) && isDuration(call.Type()) && a.keepsState(call)
	})
}

// longestSleep returns how long a step may sleep at most, if constants and the number of attempts decide that.
func (a *attempt) longestSleep(s *body.Step, attempts *model.Term) (longest time.Duration, known bool) {
	const endless = 1000 // turns, after which a wait that keeps growing is long
	if s.Call() == nil || !body.CallsStandard(s.Call()) || s.Effects[0].Op.Class() != model.Sleep {
		return 0, false
	}
	turns, counted := attempts.Int()
	if !counted {
		turns = model.UsualAttempts
	} else if turns == 0 || turns > endless {
		turns = endless
	}
	b := &bounds{attempt: a, variables: make(map[ssa.Value]float64)}
	most := 0.0
	for range turns {
		most = max(most, b.of(s.Call().Args[0]))
		if !b.advance() {
			break
		}
	}
	return time.Duration(most), most < float64(time.Hour)
}

// bounds holds the most that the variables of a cycle may be in one turn. Numbers are taken not to be negative.
type bounds struct {
	*attempt
	variables map[ssa.Value]float64
	steps     int // taken so far
}

// advance moves on to the next turn, and reports whether that may change a bound.
func (b *bounds) advance() (grown bool) {
	after := make(map[ssa.Value]float64)
	for v, before := range maps.Clone(b.variables) {
		_, next := b.cycle.next(v)
		after[v] = max(before, b.largest(next))
		grown = grown || after[v] > before
	}
	maps.Copy(b.variables, after)
	return grown || len(b.variables) > len(after)
}

func (b *bounds) largest(values []ssa.Value) (most float64) {
	for _, v := range values {
		most = max(most, b.of(v))
	}
	return most
}

// of returns the most that v may be, which is infinite if nothing is known.
func (b *bounds) of(v ssa.Value) float64 {
	const mostSteps = 10000
	if b.steps++; b.steps > mostSteps {
		return math.Inf(1)
	}
	if first, _ := b.cycle.next(v); first != nil && first != v {
		if _, known := b.variables[v]; !known {
			b.variables[v] = b.of(first)
		}
		return b.variables[v]
	}
	switch v := v.(type) {
	case *ssa.Convert:
		return b.of(v.X)
	case *ssa.ChangeType:
		return b.of(v.X)
	case *ssa.Phi:
		if loop := b.LoopOf(v.Block()); loop == nil || loop.Header != v.Block() {
			return b.largest(v.Edges)
		}
	case *ssa.BinOp:
		switch v.Op {
		case token.ADD:
			return b.of(v.X) + b.of(v.Y)
		case token.MUL:
			return b.of(v.X) * b.of(v.Y)
		case token.SHL:
			return b.of(v.X) * math.Exp2(b.of(v.Y))
		}
	case *ssa.Call:
		switch args := v.Call.Args; {
		case body.Builtin(&v.Call) == "min":
			return min(b.of(args[0]), b.of(args[len(args)-1]))
		case len(args) > 0 && body.CallsStandard(&v.Call) && isRandom(b.Term(v, v)):
			return (b.of(args[len(args)-1]) - 1) / 2 // on average
		}
	}
	if n, known := b.Term(v, b.call).Int(); known && n > 0 || body.IsZero(v) {
		return float64(n)
	}
	return math.Inf(1)
}

func isRandom(t *model.Term) bool { return t.Class() == model.Random }

// sources returns the values of a function that an instruction's operands are computed from.
func sources(instr ssa.Instruction) []ssa.Value {
	var values []ssa.Value
	seen := make(map[ssa.Value]bool)
	for work := []ssa.Instruction{instr}; len(work) > 0; work = work[1:] {
		for _, operand := range work[0].Operands(nil) {
			if from, ok := (*operand).(ssa.Instruction); ok && !seen[*operand] {
				seen[*operand], values, work = true, append(values, *operand), append(work, from)
			}
		}
	}
	return values
}

// mayBeRandom reports whether v is a number from a call that draws it at random, or is not understood.
func (a *attempt) mayBeRandom(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok || !body.IsBasic(call.Type(), types.IsNumeric) || body.Builtin(&call.Call) != "" {
		return false
	}
	t := a.Term(call, call)
	return t.Alternatives()[0].Kind == model.Unknown || t.Contains(isRandom)
}

// doubles reports whether a wait after the attempt is "base << attempt", or a
// variable that is doubled for the next one, with no cap and nothing added.
func (a *attempt) doubles(wait ssa.Instruction) bool {
	var arithmetic []*ssa.BinOp
	for _, v := range sources(wait) {
		if !isDuration(v.Type()) {
			continue
		}
		if op, ok := v.(*ssa.BinOp); ok {
			arithmetic = append(arithmetic, op)
		} else if first, _ := a.cycle.next(v); first == nil && a.cycle.owns(v) {
			return false
		}
	}
	if len(arithmetic) != 1 || a.Order(wait) < a.Order(a.call) {
		return false
	}
	op := arithmetic[0]
	_, shifted := a.counterOf(op.Y)
	_, next := a.cycle.next(op.X)
	return op.Op == token.SHL && shifted ||
		op.Op == token.MUL && slices.Contains(next, ssa.Value(op)) && model.Equal(a.Term(op.Y, op), model.Int(2))
}
