package decoratororder

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// A creation is the making of a circuit by a function, itself or through a constructor.
type creation struct {
	pass    *rule.Pass
	f       *body.Function
	instr   ssa.Instruction
	circuit *model.Term
	// optional says that the function may also come by a circuit that exists already.
	optional bool
}

// madeBy returns how f makes the circuit that it uses, or nil if it does not.
func madeBy(p *rule.Pass, f *body.Function, used *model.Term) *creation {
	candidates := []*model.Term{used}
	if isChoice(used) {
		candidates = used.Args
	}
	// A default for a breaker that the caller may give is the caller's business.
	if slices.ContainsFunc(candidates, func(t *model.Term) bool { return t.Kind == model.Parameter }) {
		return nil
	}
	for _, t := range candidates {
		if t = t.Unbox(); t.Kind != model.Object || t.Lasting() || t.Site == nil || len(t.Args) > 0 {
			continue
		}
		site := t.Site
		if t.Via != nil {
			site = t.Via
		}
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				switch instr.(type) {
				case *ssa.Call, *ssa.Alloc:
					if c := (&creation{p, f, instr, t, len(candidates) > 1}); instr.Pos().IsValid() && f.Site(instr.Pos()).Is(site) && c.yields(instr.(ssa.Value)) {
						return c
					}
				}
			}
		}
	}
	return nil
}

// yields reports whether v, or one of its results, holds the circuit.
func (c *creation) yields(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok {
		return c.heldBy(v, nil)
	}
	for i := range call.Call.Signature().Results().Len() {
		if c.f.Result(call, i).Contains(c.is) {
			return true
		}
	}
	return false
}

func (c *creation) is(t *model.Term) bool { return t.Kind == model.Object && model.Same(t, c.circuit) }

func (c *creation) heldBy(v ssa.Value, at ssa.Instruction) bool {
	return c.f.Term(v, at).Contains(c.is)
}

// reused reports whether enough calls go through the circuit for it to open.
func (c *creation) reused(uses []*stack) bool {
	const usualThreshold = 5
	threshold, known := c.circuit.Get(model.Threshold).Int()
	if !known {
		threshold = usualThreshold
	}
	calls := int64(0)
	for _, s := range uses {
		if !s.circuit().Contains(c.is) {
			continue
		}
		n, bounded := c.turns(s)
		if calls += n; !bounded {
			return true
		}
	}
	return calls > threshold
}

// turns returns how many calls a stack sends through the circuit, if that is known.
func (c *creation) turns(s *stack) (n int64, bounded bool) {
	n = 1
	retried := make(map[*model.Frame]bool)
	for _, l := range s.outer {
		attempts := l.Get(model.Attempts)
		switch {
		case l.Frame == s.root && l.HomeMade() && c.sameLoop(s):
		case l.Class() == model.Entry, l.Class() == model.Retry && attempts.Kind != model.Integer:
			return 0, false
		case l.Class() == model.Retry:
			n, retried[l.Frame] = n*attempts.Number, true
		}
	}
	for _, f := range s.frames() {
		remade := f.Site.Is(s.root.Site) && c.sameLoop(s)
		if f.Marks&model.Looped != 0 && !retried[f] && !remade {
			return 0, false
		}
	}
	return n, true
}

// sameLoop reports whether the circuit is made anew for each turn of the loop that uses it.
func (c *creation) sameLoop(s *stack) bool {
	_, step := c.pass.Summary.Step(s.root.Site)
	if step == nil || c.optional {
		return false
	}
	loop := c.f.LoopOf(step.Instr.Block())
	return loop != nil && loop.Contains(c.instr.Block())
}

// kept reports whether the circuit may outlive the function's call.
func (c *creation) kept() bool {
	return c.escapes(true) || c.remembered() || c.optional && c.keptByMaker()
}

// remembered reports whether the circuit comes from a func that runs only once and then repeats its result.
func (c *creation) remembered() bool {
	step := c.f.StepAt(c.instr)
	if step == nil {
		return false
	}
	return slices.ContainsFunc(step.Effects, func(e *model.Effect) bool { return e.Under(model.Once) }) ||
		c.f.Term(step.Call().Value, c.instr).Contains(func(t *model.Term) bool { return t.Class() == model.Once })
}

// keptByMaker reports whether a constructor that may return an old circuit may have stored the new one.
func (c *creation) keptByMaker() bool {
	call, ok := c.instr.(*ssa.Call)
	if !ok || c.circuit.Via == nil || call.Call.Signature().Results().Len() == 0 || !c.f.Result(call, 0).Contains(isChoice) {
		return false
	}
	callee := call.Call.StaticCallee()
	if callee == nil || c.f.Package.Body(callee) == nil {
		return true
	}
	maker := c.f.Package.Body(callee)
	var made *creation
	maker.Summary.Results[0].Contains(func(t *model.Term) bool {
		if isChoice(t) && t.Contains(func(t *model.Term) bool { return t.Site.Is(c.circuit.Site) }) {
			made = madeBy(c.pass, maker, t)
		}
		return made != nil
	})
	return made == nil || made.escapes(false) || made.keptByMaker()
}

func isChoice(t *model.Term) bool { return t.Kind == model.Choice || t.Kind == model.Computed }

// escapes reports whether the function stores the circuit, hands it to code
// that may, or (if that counts) returns it.
func (c *creation) escapes(byReturn bool) bool {
	for _, b := range c.f.Blocks() {
		for _, instr := range b.Instrs {
			var given []ssa.Value
			switch instr := instr.(type) {
			case *ssa.Return:
				if byReturn {
					given = body.Returned(instr)
				}
			case *ssa.Store:
				if !isLocal(instr.Addr) {
					given = []ssa.Value{instr.Val}
				}
			case *ssa.MapUpdate:
				given = []ssa.Value{instr.Value}
			case *ssa.Send:
				given = []ssa.Value{instr.X}
			case ssa.CallInstruction:
				given = c.mayKeep(instr)
			}
			if slices.ContainsFunc(given, func(v ssa.Value) bool { return c.heldBy(v, instr) }) {
				return true
			}
		}
	}
	return false
}

// isLocal reports whether an address is in a variable or object that the function made.
func isLocal(addr ssa.Value) bool {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return isLocal(addr.X)
	case *ssa.IndexAddr:
		return isLocal(addr.X)
	}
	_, ok := addr.(*ssa.Alloc)
	return ok
}

// mayKeep returns the arguments that a callee may keep. One that makes a call
// through the circuit, or wraps it in its result, is taken to do only that.
func (c *creation) mayKeep(instr ssa.CallInstruction) []ssa.Value {
	call := instr.Common()
	uses := func(e *model.Effect) bool {
		l, ok := e.Path.Layer(model.Breaker)
		return ok && l.Contains(c.is) || e.Op.Class() == model.Admit || e.Op.Class() == model.Record
	}
	if step := c.f.StepAt(instr); step != nil && slices.ContainsFunc(step.Effects, uses) {
		return nil
	}
	if v, ok := instr.(*ssa.Call); ok && (body.Builtin(call) == "append" || body.Builtin(call) == "" && c.yields(v)) {
		return nil
	}
	if !call.IsInvoke() && call.Signature().Recv() != nil {
		return call.Args[1:]
	}
	return call.Args
}
