package queue

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A goroutine that shortens the queue that it appends to feels back-pressure,
// unless the shortening is what a slow consumer holds up: a case of a select
// that hands an item over, or a reset that follows only a successful flush.

// A cut is an instruction that shortens a queue, itself or through a call.
type cut struct {
	instr ssa.Instruction
	model.Trim
}

type cutList []cut

func cutsOf(f *body.Function) cutList { return body.Of(f, findCuts) }

func findCuts(f *body.Function) (cuts cutList) {
	for _, ch := range changesOf(f) {
		if ch.kind&shrinks != 0 && (kindsOf(f, ch.place)&grows != 0 || queueOf(ch) != ch.label) {
			cuts = append(cuts, cut{ch.instr, model.Trim{Queue: queueOf(ch).String()}})
		}
	}
	for _, s := range f.Steps {
		call, ok := s.Instr.(ssa.CallInstruction)
		if _, spawns := s.Instr.(*ssa.Go); !ok || spawns {
			continue
		}
		for _, fn := range f.Callees(call) {
			for _, t := range fn.Complete().Queue.Trims {
				cuts = append(cuts, cut{s.Instr, t})
			}
		}
	}
	return cuts
}

// A reliance says what a cut depends on.
type reliance uint8

const (
	certain    reliance = iota
	onSuccess           // on a call whose error the function returns
	onConsumer          // on a call or a receiver whose failure the function rides out
)

// trims returns the queues that f shortens for its callers.
func trims(f *body.Function) (all []model.Trim) {
	const most = 8
	for _, c := range cutsOf(f) {
		r := relianceOf(f, c, nil, nil)
		if t := (model.Trim{Queue: c.Queue, OnSuccess: r == onSuccess}); r != onConsumer && len(all) < most && !slices.Contains(all, t) {
			all = append(all, t)
		}
	}
	return all
}

// addDequeues shows that f drains a queue to code that calls it through an
// interface, and so cannot read its summary.
func addDequeues(f *body.Function) {
	for _, ch := range changesOf(f) {
		if ch.kind == drains && f.SSA.Signature.Recv() != nil && censusOf(f).consumers[ch.label] == f && kindsOf(f, ch.place)&grows != 0 {
			s := f.AddStep(ch.instr)
			s.Perform(model.New(model.Dequeue, s.Site, model.Label.Is(model.Str(ch.label.String()))))
		}
	}
}

// injectedTrims returns the queues that a step drains by calls which its callee
// could not see. Whether those depend on success is not known.
func injectedTrims(s *body.Step) (queues []string) {
	for _, e := range s.Effects {
		if e.Op.Class() == model.Dequeue && e.Op.Has(model.Label) && e.Path != nil && e.Path.Depth > 1 && !e.Under(model.Goroutine) && e.Path.AllMarks&model.InRequest == 0 {
			queues = append(queues, e.Op.Get(model.Label).Name)
		}
	}
	return queues
}

// trimmed reports whether f keeps a queue short that it adds to at grow. The
// feed is the loop that grow is in, or nil.
func trimmed(f *body.Function, queue string, grow ssa.Instruction, feed *body.Loop) bool {
	return slices.ContainsFunc(cutsOf(f), func(c cut) bool {
		switch at := c.instr.Block(); {
		case c.Queue != queue, c.instr == grow && !c.OnSuccess:
			return false
		case feed != nil && !feed.Contains(at):
			return false
		case feed == nil && !reaches(f, grow.Block(), at) && !reaches(f, at, grow.Block()):
			return false
		}
		return relianceOf(f, c, grow, feed) == certain
	})
}

// relianceOf looks at the branches that lead to a cut but not to grow, which may be nil.
func relianceOf(f *body.Function, c cut, grow ssa.Instruction, feed *body.Loop) reliance {
	at, worst := c.instr.Block(), certain
	if slices.ContainsFunc(gatesOf(f), func(g gate) bool { return g.empty && g.admits(at) }) || putsBack(f, c) {
		return onConsumer
	}
	if c.OnSuccess {
		worst = afterFailedCall(f, c.instr, feed)
	}
	for b := at; b.Idom() != nil && worst != onConsumer; b = b.Idom() {
		if grow != nil && b.Dominates(grow.Block()) {
			break
		}
		branch, ok := body.Last(b.Idom()).(*ssa.If)
		if !ok || len(b.Preds) > 1 {
			continue
		}
		if state := chosenCase(branch.Cond); state != nil && b == b.Idom().Succs[0] && handsOver(f, state, branch) {
			return onConsumer
		}
		if _, failed := outcomes(f, branch, c.Queue); failed != nil && failed != b {
			worst = max(worst, afterFailure(f, branch, failed, feed))
		}
	}
	return worst
}

// handsOver reports whether a case of a select is ready only when the consumer is.
func handsOver(f *body.Function, state *ssa.SelectState, at *ssa.If) bool {
	if state.Dir == types.SendOnly {
		// A send that only cancellation can interrupt holds the sender back.
		sel := selectOf(at)
		return !sel.Blocking || slices.ContainsFunc(sel.States, func(other *ssa.SelectState) bool {
			return other != state && !f.Term(other.Chan, sel).Has(model.Done)
		})
	}
	return is[*types.Chan](itemOf(state.Chan.Type())) || takesToken(f, state, at) && f.Term(state.Chan, at).Get(model.Capacity).Number > 1
}

// outcomes returns the call that a branch tests, and where it goes if that has
// failed. A call fails with an error, or with false if it is given the queue.
func outcomes(f *body.Function, branch *ssa.If, queue string) (*ssa.Call, *ssa.BasicBlock) {
	succs := branch.Block().Succs
	switch cond := branch.Cond.(type) {
	case *ssa.BinOp:
		if body.IsError(cond.X.Type()) && body.IsZero(cond.Y) {
			if cond.Op == token.EQL {
				return callOf(cond.X), succs[1]
			}
			return callOf(cond.X), succs[0]
		}
	case *ssa.Call:
		if slices.ContainsFunc(cond.Call.Args, func(arg ssa.Value) bool { return labelOf(f, arg).String() == queue }) && len(f.StepAt(cond).Effects) > 0 {
			return cond, succs[1]
		}
	}
	return nil, nil
}

func afterFailedCall(f *body.Function, call ssa.Instruction, feed *body.Loop) reliance {
	for _, b := range f.Blocks() {
		switch last := body.Last(b).(type) {
		case *ssa.If:
			if tested, failed := outcomes(f, last, ""); tested == call {
				return afterFailure(f, last, failed, feed)
			}
		case *ssa.Return:
			if feed == nil && body.Fallible(f.SSA.Signature) && callOf(body.Returned(last)[len(last.Results)-1]) == call {
				return onSuccess
			}
		}
	}
	return onConsumer
}

func afterFailure(f *body.Function, branch *ssa.If, failed *ssa.BasicBlock, feed *body.Loop) reliance {
	if feed != nil {
		if feed.Contains(failed) {
			return onConsumer
		}
		return certain
	}
	if !body.Fallible(f.SSA.Signature) {
		return onConsumer
	}
	next := onward(f, branch.Block(), failed)
	for _, ret := range f.Returns() {
		if next[ret.Block().Index] && body.IsZero(body.Returned(ret)[len(ret.Results)-1]) {
			return onConsumer
		}
	}
	return onSuccess
}

// putsBack reports whether f returns items to a queue after a cut, because it
// could not deliver them.
func putsBack(f *body.Function, c cut) bool {
	return slices.ContainsFunc(changesOf(f), func(ch change) bool {
		if ch.kind != grows || ch.label.String() != c.Queue || !f.Dominates(c.instr, ch.instr) {
			return false
		}
		return onFailure(f, ch.instr.Block(), c.instr.Block())
	})
}

// onFailure reports whether b runs only when a call at or after since has failed.
func onFailure(f *body.Function, b, since *ssa.BasicBlock) bool {
	for ; b != since && b.Idom() != nil; b = b.Idom() {
		if branch, ok := body.Last(b.Idom()).(*ssa.If); ok {
			if _, failed := outcomes(f, branch, ""); failed == b && len(b.Preds) == 1 {
				return true
			}
		}
	}
	return false
}
