package failure

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// selects decides the test for one case of a select, if that case waits for
// a context to end or, beside a timer, for a signal to stop.
func (w *Walker) selects(op *ssa.BinOp) (value, bool) {
	index, ok := op.X.(*ssa.Extract)
	if !ok || index.Index != 0 {
		return value{}, false
	}
	sel, ok := index.Tuple.(*ssa.Select)
	k, isConst := op.Y.(*ssa.Const)
	if !ok || !isConst {
		return value{}, false
	}
	done, timed := -1, false
	for i, c := range sel.States {
		if isDone(c) && done < 0 {
			done = i
		}
		timed = timed || isTimer(c)
	}
	never := func(c *ssa.SelectState) bool { return isDone(c) || isSignal(c) && timed }
	switch i := int(k.Int64()); {
	case w.Expired && done >= 0:
		return boolean(i == done), true
	case never(sel.States[i]):
		return boolean(false), true
	case sel.Blocking && !slices.ContainsFunc(sel.States[i+1:], func(c *ssa.SelectState) bool { return !never(c) }):
		return boolean(true), true
	}
	return value{}, true
}

func isSignal(c *ssa.SelectState) bool {
	ch, ok := c.Chan.Type().Underlying().(*types.Chan)
	if !ok || c.Dir != types.RecvOnly {
		return false
	}
	elem, ok := ch.Elem().Underlying().(*types.Struct)
	return ok && elem.NumFields() == 0
}

// isDone reports whether a case receives from what looks like a context's Done channel.
func isDone(c *ssa.SelectState) bool {
	return isSignal(c) && c.Chan.Type().Underlying().(*types.Chan).Dir() == types.RecvOnly
}

func isTimer(c *ssa.SelectState) bool {
	ch, ok := c.Chan.Type().Underlying().(*types.Chan)
	return ok && typeCause(ch.Elem()) == "time.Time"
}
