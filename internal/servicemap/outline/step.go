package outline

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

func outlineOf(f *body.Function) *Function {
	o := &Function{Summary: f.Summary, Inputs: len(f.Inputs()), Serves: f.Marks&model.InRequest != 0}
	if syntax := f.SSA.Syntax(); syntax != nil {
		o.LastLine = f.SSA.Prog.Fset.Position(syntax.End()).Line
	}
	var members []member
	for _, s := range f.Steps {
		if call := s.Call(); call != nil {
			if fn := f.Declared(call); fn != nil && fn.Site != nil {
				o.Callees = append(o.Callees, fn.Site)
			}
		}
		if step := stepOf(f, s); step != nil {
			members = append(members, member{step, s})
		}
	}
	o.Items = newNester(f, members).nest(members, nil)
	return o
}

// stepOf returns nil for a step that cannot bear on the map.
func stepOf(f *body.Function, s *body.Step) *Step {
	step := &Step{Site: s.Site, Callee: s.Callee}
	for _, e := range s.Effects {
		step.Waits = step.Waits || !e.Under(model.Goroutine) && e.Path.Depth == 1 && (e.Op.Class() == model.Join || e.Op.Waits() != nil)
		for l := range e.Path.Layers() {
			if l.Class() == model.Goroutine && !l.Detaches() && !slices.ContainsFunc(step.Joins, l.Site.Is) {
				step.Joins = append(step.Joins, l.Site)
			}
		}
	}
	call, isCall := s.Instr.(ssa.CallInstruction)
	switch {
	case slices.ContainsFunc(s.Guards(), func(g *model.Term) bool { return g.Class() == model.Backoff }):
		return nil // the retry accounts for its waits
	case isCall && body.Builtin(call.Common()) == "":
		if step.Op = callOf(f, s, call); step.Op == nil {
			return nil
		}
		step.Service = registersService(f, call.Common())
	case len(s.Effects) > 0:
		step.Op = s.Effects[len(s.Effects)-1].Op // what a domain made of it, if anything
	default:
		return nil
	}
	if _, spawns := s.Instr.(*ssa.Go); spawns {
		step.Spawns = model.New(model.Goroutine, f.Site(s.Instr.Pos()))
	}
	return step
}

func callOf(f *body.Function, s *body.Step, call ssa.CallInstruction) *model.Term {
	fn := f.Declared(call.Common())
	switch {
	case fn == nil && len(s.Effects) == 1 && s.Effects[0].Path.Depth == 1 && s.Effects[0].Op.Class().Remote():
		return s.Effects[0].Op // a client stub, known by its signature
	case fn != nil && fn.Site != nil && len(s.Effects) == 0 && !mayRegister(f, call.Common()):
		return nil
	case fn != nil && fn.Site == nil && len(fn.Effects) == 0:
		return nil
	}
	return f.Operation(call)
}

// mayRegister reports whether a call with no effects may still set up
// handlers, whose effects a summary leaves out.
func mayRegister(f *body.Function, call *ssa.CallCommon) bool {
	if f.Marks&model.InRequest != 0 {
		return false
	}
	callee := body.Callee(call)
	return callee == nil || callee.Pkg() != nil && f.Package.Nearby(callee.Pkg()) || registersService(f, call)
}

func registersService(f *body.Function, call *ssa.CallCommon) bool {
	return body.Callee(call) != nil && len(call.Args) == 2 && slices.ContainsFunc(call.Args, func(arg ssa.Value) bool {
		return f.Package.Catalog.Role(arg.Type()) == catalog.Registrar
	})
}
