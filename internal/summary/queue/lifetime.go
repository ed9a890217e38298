package queue

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/intent"
)

// inputTerm returns the term of a parameter, captured variable or package variable, or nil.
func inputTerm(f *body.Function, v ssa.Value) *model.Term {
	if i := slices.Index(f.Inputs(), v); i >= 0 {
		return model.Param(i)
	}
	if global, ok := v.(*ssa.Global); ok {
		return model.Variable(global.Name())
	}
	return nil
}

// element returns the term of v. An element that a loop takes from a map has
// none of its own, but lasts as long as the map.
func element(f *body.Function, v ssa.Value, at ssa.Instruction) *model.Term {
	t := f.Term(v, at)
	if t.Kind == model.Unknown {
		if root := inputTerm(f, rootOf(v)); root != nil {
			return root.Get(model.Element)
		}
	}
	return t
}

// heldBy applies element to a queue that is the receiver of a call.
func heldBy(f *body.Function, s *body.Step, queue *model.Term) *model.Term {
	if operands := body.Operands(s.Call()); len(operands) > 0 && model.Same(f.Term(operands[0], s.Instr), queue) {
		return element(f, operands[0], s.Instr)
	}
	return queue
}

// outlastsRequests reports whether root is a package variable, or a receiver or
// captured variable that a handler got when it was set up.
func outlastsRequests(f *body.Function, root *model.Term) bool {
	switch {
	case root.Kind == model.Global:
		return true
	case root.Number < int64(len(f.SSA.FreeVars)):
		return f.Parent.Marks&model.InRequest == 0 && !givenRequest(f.Parent)
	}
	return root.Number == 0 && f.SSA.Signature.Recv() != nil
}

// madeForRequest reports whether a handler's receiver, and the part of it that
// holds a queue, are of types that the package builds only where it has a request.
func madeForRequest(f *body.Function, root *model.Term, queue string) bool {
	if root.Kind != model.Parameter || f.SSA.Signature.Recv() == nil {
		return false
	}
	owner, _, _ := strings.Cut(queue, ".")
	perRequest := survey(f, findRequestTypes)
	return perRequest[ownerName(f.SSA.Params[0].Type())] && perRequest[owner]
}

// requestTypes holds the names of types.
type requestTypes map[string]bool

func findRequestTypes(functions []*body.Function) requestTypes {
	perRequest := make(requestTypes)
	for _, f := range functions {
		for instr := range instructions(f.Blocks()) {
			if object, ok := instr.(*ssa.Alloc); ok && isAnonymous(object) {
				name := ownerName(object.Type())
				always, seen := perRequest[name]
				perRequest[name] = (always || !seen) && givenRequest(f)
			}
		}
	}
	return perRequest
}

func givenRequest(f *body.Function) bool {
	return slices.ContainsFunc(f.SSA.Params, func(p *ssa.Parameter) bool { return carriesRequest(f, p.Type()) })
}

// withoutShutdown returns an Enqueue without the ways out that are open only
// when the service stops: the channels and contexts under a root that outlasts requests.
func withoutShutdown(op *model.Term, outlasts func(root *model.Term) bool) *model.Term {
	isShutdown := func(t *model.Term) bool {
		if t.Has(model.Done) {
			if t = t.Get(model.Done); hasTimeout(t) {
				return false
			}
			t = model.Source(t)
		}
		root := rootTerm(t)
		return root != nil && !t.Has(model.After) && outlasts(root)
	}
	if until, _ := op.Get(model.Until).Elements(); slices.ContainsFunc(until, isShutdown) {
		op = op.With(model.Until, model.ListOf(slices.DeleteFunc(slices.Clone(until), isShutdown)...))
	}
	if op.Has(model.Context) && isShutdown(model.New(model.Channel, nil, model.Done.Is(op.Get(model.Context)))) {
		op = op.With(model.Context, model.New(model.NoContext, nil))
	}
	return op
}

// IsLifetime reports whether a context has no timeout and is kept in a field of
// a function's receiver or in a package variable, as one that ends at shutdown is.
func IsLifetime(ctx *model.Term) bool {
	source := model.Source(ctx)
	root := rootTerm(source)
	inField := source.Kind == model.Selection && model.Key(source.Name) != model.Context
	return root != nil && !hasTimeout(ctx) && (root.Kind == model.Global || inField && root.Number == 0)
}

func hasTimeout(ctx *model.Term) bool {
	for c := range model.Lineage(ctx) {
		if c.Class() == model.Derived && !c.Get(model.Limit).IsZero() {
			return true
		}
	}
	return false
}

// outlivesTurn reports whether the queue that a step adds to was made before the loop.
func outlivesTurn(f *body.Function, s *body.Step, queue *model.Term, loop *body.Loop) bool {
	if queue.Lasting() {
		return true
	}
	if site := cmp.Or(queue.Unbox().Via, queue.Unbox().Site); site != nil {
		for instr := range instructions(loop.Blocks) {
			if instr.Pos() == site.Pos {
				return false
			}
		}
		return true
	}
	var subject ssa.Value
	switch instr := s.Instr.(type) {
	case *ssa.Store:
		subject = instr.Addr
	case ssa.CallInstruction:
		subject = instr.Common().Value
		if _, local := subject.(*ssa.MakeClosure); !local && len(body.Operands(instr.Common())) > 0 {
			subject = body.Operands(instr.Common())[0]
			if s.Callee != "" && !queue.IsZero() && !model.Same(f.Term(subject, instr), queue) {
				return false
			}
		}
	default:
		return false
	}
	made, ok := rootOf(subject).(ssa.Instruction)
	_, carried := made.(*ssa.Phi)
	return ok && (!loop.Contains(made.Block()) || carried && survives(made.(*ssa.Phi), loop))
}

// survives reports whether a variable keeps its value from one turn of a loop to the next.
func survives(variable *ssa.Phi, loop *body.Loop) bool {
	return slices.ContainsFunc(loop.Header.Instrs, func(instr ssa.Instruction) bool {
		phi, ok := instr.(*ssa.Phi)
		return ok && phi.Comment == variable.Comment
	})
}

// rootTerm returns the parameter or package variable that t is reached from, or nil.
func rootTerm(t *model.Term) *model.Term {
	switch {
	case t.Kind == model.Parameter || t.Kind == model.Global:
		return t
	case t.Origin != nil:
		return rootTerm(t.Origin)
	case len(t.Args) > 0 && (t.Kind == model.Selection || t.Kind == model.Boxed || t.Kind == model.Object):
		return rootTerm(t.Args[0])
	}
	return nil
}

// carriesRequest reports whether values of type t belong to one request.
func carriesRequest(f *body.Function, t types.Type) bool {
	entry := cmp.Or(f.Package.Catalog.Type(t), intent.Carrier(f.Package.Catalog, t))
	return entry != nil && (entry.Request || entry.Spelled != "") && !catalog.IsContext(t)
}
