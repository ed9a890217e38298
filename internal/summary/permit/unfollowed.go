package permit

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// unfollowed runs a call that makes no move and calls nothing back, as far as is known.
func (w *walk) unfollowed(s *state, c call, target *model.Call) []*state {
	s.trustReleaser(c)
	operands := c.args
	if target == nil && (c.method != "" || c.callee.IsSet()) || w.literals[c.callee.Func] != nil {
		operands = append([]*model.Term{c.callee}, operands...)
	} else if c.signature().Recv() != nil && len(operands) > 0 && !slices.ContainsFunc(c.effects(), mayRelease) {
		w.forget(s, operands[0])
		operands = operands[1:] // a method does not take its receiver away
	}
	var refusals []*state
	for _, t := range operands {
		if literal := w.literals[t.Func]; literal != nil && !body.Fallible(literal.SSA.Signature) && refusals == nil {
			refusals = w.refuse(s, c, target, t)
		}
		w.forget(s, t)
		w.escape(s, c, t, target == nil)
	}
	_, used := c.instr.(*ssa.Call)
	switch {
	case c.indirect || !used:
	case refusals != nil:
		s.results = verdict(c.signature(), true)
	default:
		s.results = built(target, c.signature())
		switch {
		case len(s.results) != 1 || s.results[0] != model.Anything:
		case len(c.effects()) == 0:
			s.results[0] = w.answer(s, c)
		default:
			w.noteQuestion(s, c)
		}
	}
	return append([]*state{s}, refusals...)
}

func mayRelease(e *model.Effect) bool {
	return e.Op.Class() == model.Release || e.Op.Class() == model.Select
}

// verdict returns the results by which a function says that it has succeeded
// or failed, or nil if its last result is neither an error nor a bool.
func verdict(sig *types.Signature, success bool) []*model.Term {
	if sig == nil || sig.Results().Len() == 0 {
		return nil
	}
	results := slices.Repeat([]*model.Term{model.Anything}, sig.Results().Len())
	switch last := len(results) - 1; {
	case body.Fallible(sig):
		results[last] = model.Bool(!success)
	case isBool(sig.Results().At(last).Type()):
		results[last] = model.Bool(success)
	default:
		return nil
	}
	return results
}

// unknown returns the ith result of a call of which nothing is known.
func (c call) unknown(i int) *model.Term {
	fr := c.frame
	return model.Derive("result", fr.id, model.Int(fr.Order(c.instr)), model.Int(fr.turn), model.Int(int64(i)))
}

// completed returns a term for each of a call's results, given some of them.
func (w *walk) completed(s *state, c call, known []*model.Term) []*model.Term {
	results := make([]*model.Term, c.signature().Results().Len())
	for i := range results {
		typ := c.signature().Results().At(i).Type()
		switch {
		case len(known) != len(results) || known[i] == nil || known[i] == model.Anything:
			results[i] = c.unknown(i)
		case known[i] == model.True && !isBool(typ) && !isNumber(typ):
			results[i] = c.unknown(i)
			s.assume(nonZero(results[i]))
		default:
			results[i] = known[i]
			if t := known[i]; t.Kind == model.Object && !t.Lasting() {
				w.noteType(t, typ)
			}
		}
	}
	return results
}

// built returns the results of a call that the engine knows to be objects or
// funcs, or to come from the arguments. The others are unknown.
func built(target *model.Call, sig *types.Signature) []*model.Term {
	results := make([]*model.Term, sig.Results().Len())
	for i := range results {
		results[i] = model.Anything
		if target == nil || body.IsError(sig.Results().At(i).Type()) {
			continue
		}
		if t := target.Result(i); t.Lasting() || t.IsSet() && !constant(t) {
			results[i] = plain(t)
		}
	}
	return results
}

// answer returns what a call with one result and no effects gives, if it is
// one that makes or tests an error, or that gives the same each time.
func (w *walk) answer(s *state, c call) *model.Term {
	fn, operands := body.Callee(c.common()), body.Operands(c.common())
	args := s.valuesOf(c.frame, operands)
	cause := slices.IndexFunc(operands, func(v ssa.Value) bool { return body.IsError(v.Type()) })
	switch result := c.signature().Results().At(0).Type(); {
	case fn == nil || len(operands) == 0:
	case isBool(result) && cause >= 0 && s.surely(not(w.meaning(args[cause]))):
		return model.Nothing
	case !body.IsError(result):
		return w.derive(fn.FullName(), args...)
	case len(operands) == 1 && catalog.IsContext(operands[0].Type()):
		return w.boolean(ended(args[0]))
	case cause >= 0:
		return args[cause]
	case fn.Signature().Recv() == nil && slices.ContainsFunc(args, func(t *model.Term) bool { return t.Kind == model.Text }):
		return model.True // a message
	}
	return model.Anything
}

// primitive runs a call to a built-in function or an atomic operation, and reports whether c is one.
func (w *walk) primitive(s *state, c call) bool {
	common := c.common()
	switch name := body.Builtin(common); name {
	case "":
		return w.atomic(s, c)
	case "recover":
		s.results = []*model.Term{model.Nothing} // the walk follows no panic
	case "append":
		w.escape(s, c, c.args[1], false)
	case "delete":
		// Dropping the entry is one way to count a key down to zero.
		if move := w.countMove(c.args[0], count{}, c.at); s.has(held, move) {
			w.release(s, move, c.at, c.manner)
		}
	case "len", "cap", "min", "max":
		if _, varies := common.Args[0].Type().Underlying().(*types.Chan); !varies || name == "cap" {
			s.results = []*model.Term{w.derive(name, c.args...)}
		}
	}
	return true
}
