package body

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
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

// FindSteps lists the function's steps afresh, with their effects.
func (f *Function) FindSteps() {
	f.Steps, f.steps, f.domains, f.Marks = nil, nil, nil, f.signatureMarks()
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case ssa.CallInstruction:
				f.addCall(instr)
			case *ssa.Send:
				f.addSelect(instr, true, &ssa.SelectState{Dir: types.SendOnly, Chan: instr.Chan})
			case *ssa.Select:
				f.addSelect(instr, instr.Blocking, instr.States...)
			case *ssa.UnOp:
				if instr.Op == token.ARROW {
					f.addSelect(instr, true, &ssa.SelectState{Dir: types.RecvOnly, Chan: instr.X})
				}
			}
		}
	}
}

func (f *Function) signatureMarks() model.Mark {
	var marks model.Mark
	if obj := Object(f.SSA); obj != nil {
		if entry := f.Package.Catalog.Entry(obj); entry != nil && entry.Serves {
			marks |= model.InRequest
		}
	}
	for _, v := range f.Inputs() {
		entry := f.Package.Catalog.Type(variableType(v))
		if _, given := v.(*ssa.Parameter); entry != nil && entry.Request && given {
			marks |= model.InRequest
		}
		if entry != nil && entry.Spelled != "" {
			marks |= model.HasContext
		}
	}
	return marks
}

func (f *Function) addSelect(instr ssa.Instruction, blocks bool, states ...*ssa.SelectState) {
	s := f.AddStep(instr)
	cases := make([]*model.Term, len(states))
	for i, state := range states {
		class := model.Receive
		if state.Dir == types.SendOnly {
			class = model.Send
		}
		cases[i] = model.New(class, s.Site, model.On.Is(f.Term(state.Chan, instr)))
	}
	s.Perform(model.New(model.Select, s.Site, model.Cases.Is(model.ListOf(cases...)), model.Polls.Is(model.Bool(!blocks))))
}

func (f *Function) addCall(instr ssa.CallInstruction) {
	call := instr.Common()
	switch Builtin(call) {
	case "":
	case "close":
		s := f.AddStep(instr)
		s.Perform(model.New(model.Signal, s.Site, model.On.Is(f.Term(call.Args[0], instr))))
		return
	default:
		return
	}
	s := f.AddStep(instr)
	if rangeBody(call) != nil {
		s.Marks |= model.Looped
		s.Perform(f.Operation(instr))
		return
	}
	f.performCall(s, instr)
	if _, spawns := instr.(*ssa.Go); spawns {
		frame := model.Frame{Site: s.Site, Callee: s.Callee, Guards: []*model.Term{model.New(model.Goroutine, f.Site(instr.Pos()))}}
		for i, e := range s.Effects {
			s.Effects[i] = &model.Effect{Op: e.Op, Path: frame.Before(e.Path)}
		}
	}
}

// rangeBody returns the body of a range-over-func loop, if call runs one.
func rangeBody(call *ssa.CallCommon) *ssa.MakeClosure {
	if len(call.Args) == 1 {
		if closure, ok := call.Args[0].(*ssa.MakeClosure); ok {
			if fn := closure.Fn.(*ssa.Function); fn.Synthetic != "" && fn.Parent() != nil {
				return closure
			}
		}
	}
	return nil
}

func (f *Function) performCall(s *Step, instr ssa.CallInstruction) {
	fn := f.Declared(instr.Common())
	switch {
	case fn == nil:
		if op := f.Operation(instr); op != nil {
			s.Perform(op)
		}
	case fn.Complete().Site != nil && !slices.ContainsFunc(fn.Effects, (*model.Effect).Open):
		s.Effects = slices.Clone(fn.Effects)
	default:
		calls, _ := f.Calls(instr)
		effects, complete := calls[0].Translate(fn.Effects)
		s.Effects, s.cut = effects, !complete
	}
}

// Operation returns a call as an operation that is not yet resolved. It is nil
// if the callee can never be known and is given no context.
func (f *Function) Operation(instr ssa.CallInstruction) *model.Term {
	call := instr.Common()
	site := f.Site(call.Pos())
	if loopBody := rangeBody(call); loopBody != nil {
		return model.New(model.OpaqueCall, site, model.CallTo(f.Term(loopBody, instr), "", nil)...)
	}
	var fields []model.Field
	if ctx := f.ContextArgument(instr); ctx != nil {
		fields = append(fields, model.Context.Is(ctx))
	}
	if !f.unseen(call) {
		fields = append(fields, model.CallTo(f.target(instr))...)
	} else if fields == nil {
		return nil
	}
	if Fallible(call.Signature()) {
		fields = append(fields, model.Fallible.Is(model.True))
	}
	return model.New(model.OpaqueCall, site, fields...)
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
	return "a func"
}

// SummarizeEffects fills in f.Effects from the steps.
func (f *Function) SummarizeEffects() {
	f.Effects = nil
	for _, s := range f.Steps {
		f.Incomplete = f.Incomplete || s.cut
		if len(s.Effects) == 0 {
			continue
		}
		frame := model.Frame{Site: s.Site, Callee: s.Callee, Guards: s.Guards(), Marks: f.Marks | s.Marks, Fate: s.Fate}
		var last, lastNext *model.Frame // effects often share a path
		for _, e := range s.Effects {
			if last == nil || e.Path != lastNext {
				last, lastNext = frame.Before(e.Path), e.Path
			}
			f.Effects = append(f.Effects, &model.Effect{Op: e.Op, Path: last})
		}
	}
	f.Effects = append(f.Effects, f.stubEffects()...)
}

// stubEffects gives a function that ignores its context the effect of the
// work that it stands in for.
func (f *Function) stubEffects() []*model.Effect {
	for _, param := range f.SSA.Params {
		if catalog.IsContext(param.Type()) && len(*param.Referrers()) == 0 && len(f.Steps) == 0 {
			op := model.New(model.OpaqueCall, f.Summary.Site, model.Context.Is(f.definition(param)), model.Stub.Is(model.True))
			return []*model.Effect{{Op: op, Path: model.Frame{Site: f.Summary.Site, Marks: f.Marks}.Before(nil)}}
		}
	}
	return nil
}
