package permit

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A deferred is a call that waits for its frame to return.
type deferred struct{ call }

func (d *deferred) alike(other *deferred) bool {
	return d == other || d.instr == other.instr && identical(d.callee, other.callee) && slices.EqualFunc(d.args, other.args, identical)
}

func (w *walk) postpone(s *state, fr *frame, instr *ssa.Defer) {
	c := w.prepare(s, fr, instr)
	c.manner.deferred = cmp.Or(c.manner.deferred, c.at)
	// Unlocking and closing would only keep paths apart.
	_, counts := countsOf(fr.Function)[instr]
	if counts || body.Builtin(&instr.Call) == "" && (len(c.effects()) > 0 || !catalog.Harmless(body.Callee(&instr.Call))) {
		s.defers = append(s.defers, &deferred{c})
	}
}

// unwind runs the calls that a frame has deferred.
func (w *walk) unwind(s *state, fr *frame) []*state {
	last := len(s.defers) - 1
	if last < 0 || s.defers[last].frame != fr {
		return []*state{s}
	}
	d := s.defers[last]
	s.defers = s.defers[:last]
	return each(w.invoke(s, d.call), func(s *state) []*state { return w.unwind(s, fr) })
}

func callsRecover(fn *ssa.Function) bool {
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if call, ok := instr.(*ssa.Call); ok && body.Builtin(&call.Call) == "recover" {
				return true
			}
		}
	}
	return false
}

// recovers reports whether f defers a call that stops a panic.
func recovers(f *body.Function) bool {
	return slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		instr, ok := s.Instr.(*ssa.Defer)
		return ok && slices.ContainsFunc(f.Callees(instr), func(fn *model.Func) bool { return fn.Complete().Permits.Rescues })
	})
}

// shield undoes the exposure of permits to a panic that has been recovered below their holder.
func (s *state) shield(before []entry) {
	for _, e := range s.holding() {
		if i := slices.IndexFunc(before, func(old entry) bool { return old.take == e.take }); i >= 0 {
			e.Exposed = before[i].Exposed
		}
	}
}
