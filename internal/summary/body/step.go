package body

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// A Step is an instruction that may have effects: a call, go or defer
// statement, a channel operation, or whatever else a domain asks a Step for.
type Step struct {
	Instr  ssa.Instruction
	Site   *model.Site
	Callee string // as messages name it; "" if the step is no call

	// Effects are in this function's terms, and lack this function's own frame,
	// which is made of the step's guards, Marks and Fate once the domains are done.
	Effects []*model.Effect
	Marks   model.Mark
	Fate    *model.Fate

	guards []guard
	cut    bool // effects were lost to a bound
}

type guard struct {
	term  *model.Term
	order int64
}

// Call returns the step's call, or nil.
func (s *Step) Call() *ssa.CallCommon {
	if call, ok := s.Instr.(ssa.CallInstruction); ok {
		return call.Common()
	}
	return nil
}

// Perform adds an operation to the step.
func (s *Step) Perform(op *model.Term) {
	effects, complete := model.Perform(op, s.Site)
	s.Effects, s.cut = append(s.Effects, effects...), s.cut || !complete
}

// Guard puts a step under a guard that begins at the instruction from.
// Guards that begin earlier are further out.
func (f *Function) Guard(s *Step, t *model.Term, from ssa.Instruction) {
	s.guards = append(s.guards, guard{t, f.Order(from)})
	slices.SortStableFunc(s.guards, func(a, b guard) int { return cmp.Compare(a.order, b.order) })
}

// Guards returns the guards that domains have put the step under, outermost first.
func (s *Step) Guards() []*model.Term {
	var terms []*model.Term
	for _, g := range s.guards {
		terms = append(terms, g.term)
	}
	return terms
}

// StepAt returns the step of an instruction, or nil.
func (f *Function) StepAt(instr ssa.Instruction) *Step { return f.steps[instr] }

// AddStep returns the step of an instruction, adding one if there is none.
func (f *Function) AddStep(instr ssa.Instruction) *Step {
	if s := f.steps[instr]; s != nil {
		return s
	}
	s := &Step{Instr: instr, Site: f.Site(instr.Pos())}
	if call := s.Call(); call != nil {
		s.Site, s.Callee = f.Site(cmp.Or(call.Pos(), instr.Pos())), calleeName(call)
	}
	if _, deferred := instr.(*ssa.Defer); deferred {
		s.Marks |= model.Deferred
	}
	if f.LoopOf(instr.Block()) != nil {
		s.Marks |= model.Looped
	}
	i := len(f.Steps)
	for i > 0 && f.Order(f.Steps[i-1].Instr) > f.Order(instr) {
		i--
	}
	f.Steps = slices.Insert(f.Steps, i, s)
	remember(&f.steps, instr, s)
	return s
}

func calleeName(call *ssa.CallCommon) string {
	if fn := Callee(call); fn != nil {
		return FuncName(fn)
	}
	if p := placeOf(call.Value); len(p.path) == 0 {
		if load, ok := p.root.(*ssa.UnOp); ok {
			p = placeOf(load.X)
		}
		if n := len(p.path); n > 0 && p.path[n-1].field != nil {
			return p.path[n-1].field.Name()
		}
		switch v := p.root.(type) {
		case *ssa.Parameter, *ssa.FreeVar, *ssa.Global, *ssa.Builtin:
			return v.Name()
		}
	}
	return model.Unnamed
}
