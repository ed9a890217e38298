package body

import (
	"go/token"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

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
			s.Effects[i] = &model.Effect{Op: e.Op, Path: frame.Before(e.Path), When: e.When}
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
	case fn.Complete().Site != nil && !slices.ContainsFunc(fn.Effects, func(e *model.Effect) bool { return e.Open() || len(e.When) > 0 }):
		s.Effects = slices.Clone(fn.Effects)
	default:
		calls, _ := f.Calls(instr)
		calls[0].Plain = plainOperands(instr)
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

// SummarizeEffects fills in f.Effects from the steps.
func (f *Function) SummarizeEffects() {
	f.Effects = nil
	f.markFatal()
	conditions := sync.OnceValue(f.conditions)
	for _, s := range f.Steps {
		f.Incomplete = f.Incomplete || s.cut
		if len(s.Effects) == 0 {
			continue
		}
		frame := model.Frame{Site: s.Site, Callee: s.Callee, Guards: s.Guards(), Marks: f.Marks | s.Marks, Fate: s.Fate}
		var when model.Conditions
		if all := conditions(); all != nil {
			when = all[s.Instr.Block().Index]
		}
		var last, lastNext *model.Frame // effects often share a path
		for _, e := range s.Effects {
			if last == nil || e.Path != lastNext {
				last, lastNext = frame.Before(e.Path), e.Path
			}
			f.Effects = append(f.Effects, &model.Effect{Op: e.Op, Path: last, When: e.When.And(when...)})
		}
	}
	f.Effects = append(f.Effects, f.stubEffects()...)
}

// markFatal marks the steps on the way out of the program. A block that runs a
// server and exits when that fails is the program's work, and not its end.
func (f *Function) markFatal() {
	if len(f.Returns()) == 0 {
		return
	}
	serves := func(e *model.Effect) bool { return e.Op.Class() == model.Serve || e.Under(model.Entry) }
	var last []*Step
	var serving map[*ssa.BasicBlock]bool
	for _, s := range f.Steps {
		if _, exits := Last(s.Instr.Block()).(*ssa.Panic); exits {
			last = append(last, s)
			if slices.ContainsFunc(s.Effects, serves) {
				remember(&serving, s.Instr.Block(), true)
			}
		}
	}
	for _, s := range last {
		if !serving[s.Instr.Block()] {
			s.Marks |= model.Fatal
		}
	}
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
