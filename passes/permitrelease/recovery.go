package permitrelease

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// crashes reports whether a panic at an instruction of f ends the process, because f only
// ever runs on goroutines that do not recover. A background loop is taken to
// have such a goroutine to itself, unless its package shows a recover.
func crashes(p *rule.Pass, f *body.Function, at ssa.Instruction, seen map[ssa.Instruction]bool) bool {
	if seen[at] {
		return true
	}
	seen[at] = true
	in := p.Summary.CallGraph().Nodes[f.SSA].In
	switch {
	case f.Marks&(model.Recovers|model.InRequest) != 0:
		return false
	case inBackgroundLoop(f, at):
		return !underRecover(p, f, 0)
	case len(in) == 0 && !isSpawned(p, f):
		return false
	}
	for _, edge := range in {
		if _, starts := edge.Site.(*ssa.Go); starts {
			continue
		}
		if isExported(f) || !crashes(p, p.Summary.Bodies().Body(edge.Caller.Func), edge.Site, seen) {
			return false
		}
	}
	return true
}

// inBackgroundLoop reports whether at lies in a loop of f that runs for as long as
// a channel wakes it: each turn begins with a wait for a tick, a signal or a message.
func inBackgroundLoop(f *body.Function, at ssa.Instruction) bool {
	for loop := f.LoopOf(at.Block()); loop != nil; loop = loop.Outer {
		if slices.ContainsFunc(loop.Header.Instrs, func(instr ssa.Instruction) bool { return instr != at && receives(instr) }) {
			return true
		}
	}
	return false
}

// receives reports whether instr waits to receive from a channel.
func receives(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	case *ssa.Select:
		return instr.Blocking && slices.ContainsFunc(instr.States, func(c *ssa.SelectState) bool { return c.Dir == types.RecvOnly })
	}
	return false
}

// underRecover reports whether something shows that a panic in f is recovered, or f is
// less than apiDepth calls from its package's API, so that an importer may do so.
func underRecover(p *rule.Pass, f *body.Function, apiDepth int) bool {
	graph := p.Summary.CallGraph()
	depths := map[*body.Function]int{f: 0}
	for queue := []*body.Function{f}; len(queue) > 0; queue = queue[1:] {
		g := queue[0]
		in := graph.Nodes[g.SSA].In
		if g.Marks&(model.Recovers|model.InRequest) != 0 || depths[g] < apiDepth && (len(in) == 0 || isExported(g)) {
			return true
		}
		for _, edge := range in {
			caller := p.Summary.Bodies().Body(edge.Caller.Func)
			_, seen := depths[caller]
			if _, starts := edge.Site.(*ssa.Go); !seen && !starts {
				depths[caller], queue = depths[g]+1, append(queue, caller)
			}
		}
	}
	return false
}

func isExported(f *body.Function) bool { return f.SSA.Object() != nil && f.SSA.Object().Exported() }

// isSpawned reports whether f is passed as a value to a function that runs it on a goroutine and does not recover.
func isSpawned(p *rule.Pass, f *body.Function) bool {
	unrecovered := func(e *model.Effect) bool {
		start, ok := e.Path.Layer(model.Goroutine)
		return ok && !start.Get(model.Recovered).IsTrue() && e.Path.AllMarks&model.Recovers == 0
	}
	isF := func(arg ssa.Value) bool {
		if closure, ok := arg.(*ssa.MakeClosure); ok {
			arg = closure.Fn
		}
		fn, ok := arg.(*ssa.Function)
		return ok && (fn == f.SSA || fn.Object() != nil && fn.Object() == f.SSA.Object())
	}
	for _, g := range p.Summary.Functions() {
		for _, s := range g.Steps {
			if call := s.Call(); call != nil && slices.ContainsFunc(call.Args, isF) {
				return slices.ContainsFunc(s.Effects, unrecovered)
			}
		}
	}
	return false
}
