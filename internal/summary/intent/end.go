package intent

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// An ending is a step that cancels a context, closes a connection or kills a process.
type ending struct {
	step *body.Step
	mark model.Mark // what it means for the steps that use what it ends
}

// endings are a function's, by the key of what they end.
type endings map[uint64][]ending

// key is shared by an object and by what a callee that made it knows of it.
func key(t *model.Term) uint64 {
	if t = t.Unbox(); t.Site != nil {
		return t.Site.Hash
	}
	return t.Identity()
}

func findEndings(f *body.Function) endings {
	var all endings
	add := func(t *model.Term, end ending) {
		for _, alt := range t.Alternatives() {
			if k := key(alt); k != 0 {
				if all == nil {
					all = make(endings)
				}
				all[k] = append(all[k], end)
			}
		}
	}
	for _, s := range f.Steps {
		if conn := tiedConnection(f, s); conn != nil {
			add(conn, ending{s, model.Interruptible})
		}
		for _, e := range s.Effects {
			switch {
			case e.Op.Class() != model.Cancel:
			case e.Op.Has(model.After) || e.Under(model.Goroutine) || s.Marks&(model.AfterDone|model.Deferred) == model.AfterDone:
				add(e.Op.Get(model.On), ending{s, model.Interruptible})
			case !runsSession(s):
				add(e.Op.Get(model.On), ending{s, model.Cancelled})
			}
		}
	}
	return all
}

// runsSession reports whether a step calls a function that works in a loop.
// What that cancels has had its full life, and does not end with a reply.
func runsSession(s *body.Step) bool {
	return s.Marks&model.Deferred == 0 && slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
		class := e.Op.Class()
		return e.Path != nil && e.Path.AllMarks&model.Looped != 0 && (class.Remote() || class == model.OpaqueCall || e.Op.Waits() != nil)
	})
}

// tiedConnection returns the connection that a step passes together with a
// context, which the callee is taken to tie it to. It is nil if there is none.
func tiedConnection(f *body.Function, s *body.Step) *model.Term {
	call := s.Call()
	if call == nil || len(call.Args) < 2 || !catalog.IsContext(call.Args[0].Type()) {
		return nil
	}
	if i := slices.IndexFunc(call.Args, func(arg ssa.Value) bool { return isConnection(f, arg) }); i >= 0 {
		return f.Term(call.Args[i], s.Instr)
	}
	return nil
}

// of returns how the function's other steps end t, which s uses.
func (all endings) of(f *body.Function, s *body.Step, t *model.Term) (marks model.Mark) {
	for _, end := range all[key(t)] {
		switch {
		case end.step == s:
		case end.mark == model.Interruptible, end.step.Marks&model.Deferred != 0:
			marks |= end.mark
		case f.Dominates(end.step.Instr, s.Instr):
			marks |= model.Interruptible // it has ended already
		case end.step.Marks&model.OnError == 0 && f.Order(end.step.Instr) > f.Order(s.Instr):
			marks |= model.Cancelled
		}
	}
	return marks
}

// markEnds marks the steps whose context, connection or process the function or its reply ends.
func markEnds(f *body.Function) {
	given, ends := body.Of(f, newScope), findEndings(f)
	if ends == nil && !given.serves {
		return
	}
	for _, s := range f.Steps {
		for _, e := range s.Effects {
			if e.Op.Has(model.On) && e.Op.Class().Remote() {
				s.Marks |= ends.of(f, s, e.Op.Get(model.On))
			}
			if ctx := e.Op.RunsUnder(); ctx != nil {
				for c := range model.Lineage(ctx) {
					s.Marks |= ends.of(f, s, c)
					if given.endsWithReply(c) {
						s.Marks |= model.Cancelled
					}
				}
			}
		}
	}
}

// markPollingSleeps marks the sleeps of a loop that also turns to a context,
// and so ends soon after that does.
func markPollingSleeps(f *body.Function) {
	var consults map[*body.Loop]bool
	for _, s := range f.Steps {
		loop := f.LoopOf(s.Instr.Block())
		if loop == nil || !slices.ContainsFunc(s.Effects, func(e *model.Effect) bool { return e.Op.Class() == model.Sleep }) {
			continue
		}
		if consults == nil {
			consults = loopsWithContext(f)
		}
		for ; loop != nil; loop = loop.Outer {
			if consults[loop] {
				s.Marks |= model.Interruptible
			}
		}
	}
}

func loopsWithContext(f *body.Function) map[*body.Loop]bool {
	loops := make(map[*body.Loop]bool)
	isContext := func(v ssa.Value) bool { return catalog.IsContext(v.Type()) }
	watches := func(e *model.Effect) bool { return e.Op.Class() == model.Select && e.Op.RunsUnder() != nil }
	for _, s := range f.Steps {
		if s.Call() != nil && slices.ContainsFunc(body.Operands(s.Call()), isContext) || slices.ContainsFunc(s.Effects, watches) {
			for loop := f.LoopOf(s.Instr.Block()); loop != nil && !loops[loop]; loop = loop.Outer {
				loops[loop] = true
			}
		}
	}
	return loops
}
