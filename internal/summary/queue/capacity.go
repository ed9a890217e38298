package queue

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// sizes are those of a 64-bit machine, so that a finding is the same everywhere.
var sizes = types.SizesFor("gc", "amd64")

// typeParam is the index of the type parameter that an Allocate's Size depends on.
const typeParam model.Key = ".typeParam"

// addAllocations gives an Allocate to each buffered channel that f makes, and
// finds the capacities that a client or a caller decides.
func addAllocations(f *body.Function) {
	for _, made := range scanOf(f).channels {
		addChannel(f, made)
	}
	for _, s := range f.Steps {
		call, ok := s.Instr.(ssa.CallInstruction)
		if !ok || len(call.Common().Args) == 0 && len(s.Effects) == 0 {
			continue
		}
		for i, e := range s.Effects {
			if e.Op.Class() == model.Allocate {
				s.Effects[i] = e.Doing(instantiated(e.Op, call.Common()))
			}
		}
		for _, fn := range f.Callees(call) {
			for _, sizing := range fn.Complete().Queue.Sizes {
				operands := body.Operands(call.Common())
				if i := len(operands) + sizing.From.Param; i >= 0 {
					e := sizing.Effect.Doing(instantiated(sizing.Effect.Op, call.Common()))
					decide(f, s, e, originsOf(f, operands[i], sizing.From.Field, s.Instr))
				}
			}
		}
	}
}

func addChannel(f *body.Function, made *ssa.MakeChan) {
	channel, ok := made.Type().Underlying().(*types.Chan)
	if !ok || body.IsZero(made.Size) {
		return
	}
	site := f.Site(made.Pos())
	op := sized(model.New(model.Allocate, site), channel.Elem())
	if full := op.With(model.Capacity, f.Term(made.Size, made)); worthKeeping(full) {
		f.AddStep(made).Perform(full.With(model.Sheds, model.Bool(isShed(f, made, channel.Elem()))))
	}
	if origins := originsOf(f, made.Size, "", made); len(origins) > 0 && !op.Get(model.Size).IsZero() {
		decide(f, f.AddStep(made), &model.Effect{Op: op}, origins)
	}
}

// decide records who decides the capacity of an Allocate that a step leads to.
func decide(f *body.Function, s *body.Step, e *model.Effect, origins []model.Input) {
	const most = 4
	for _, from := range origins {
		if isClients(f, from) {
			s.Effects = append(s.Effects, e.Doing(e.Op.With(model.Chosen, model.True)))
			return
		}
	}
	for _, from := range origins {
		if summary := &f.Summary.Queue; len(summary.Sizes) < most {
			path := model.Frame{Site: s.Site, Callee: s.Callee}.Before(e.Path)
			summary.Sizes = append(summary.Sizes, model.Sizing{From: from, Effect: &model.Effect{Op: e.Op, Path: path}})
		}
	}
}

// isClients reports whether an input is a connection, a request, or the
// message of an RPC.
func isClients(f *body.Function, in model.Input) bool {
	params := f.SSA.Params
	i := len(params) + in.Param
	switch t := params[i].Type(); {
	case isStream(f, t):
		return true
	case f.Marks&model.InRequest == 0:
		return false
	case carriesRequest(f, t):
		return true
	default:
		return is[*types.Pointer](t) && i > 0 && f.SSA.Signature.Recv() != nil && len(params) == 3
	}
}

// sized returns an Allocate with the Size of its elements.
func sized(op *model.Term, elem types.Type) *model.Term {
	if param, ok := types.Unalias(elem).(*types.TypeParam); ok {
		return op.With(typeParam, model.Int(int64(param.Index())))
	}
	if isGeneric(elem) {
		return op
	}
	return op.With(model.Size, model.Int(sizes.Sizeof(elem))).With(model.Footprint, model.Int(footprint(elem)))
}

// payload is how much an item is taken to point to when its type does not say: a small message.
const payload = 512

// footprint returns the memory that a queued item keeps alive.
func footprint(item types.Type) int64 {
	size := sizes.Sizeof(item)
	if target := body.Deref(item); target != item && !isGeneric(target) {
		item, size = target, size+sizes.Sizeof(target)
	}
	if hasPart(item, func(part types.Type) bool { return !body.IsBasic(part, types.IsNumeric|types.IsBoolean) }) {
		size += payload
	}
	return size
}

// isGeneric reports whether the size of t depends on a type parameter.
func isGeneric(t types.Type) bool {
	return hasPart(t, func(part types.Type) bool {
		_, ok := types.Unalias(part).(*types.TypeParam)
		return ok
	})
}

// hasPart reports whether t, or a field or array element within it, matches.
func hasPart(t types.Type, match func(types.Type) bool) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return hasPart(u.Elem(), match)
	case *types.Struct:
		return hasField(u, func(field types.Type) bool { return hasPart(field, match) })
	}
	return match(t)
}

// instantiated sizes the Allocate of a generic function by a call's type arguments.
func instantiated(op *model.Term, call *ssa.CallCommon) *model.Term {
	index, generic := op.Get(typeParam).Int()
	if !generic {
		return op
	}
	op = op.With(typeParam, model.Anything)
	if callee := call.StaticCallee(); callee != nil && int(index) < len(callee.TypeArgs()) {
		return sized(op, callee.TypeArgs()[index])
	}
	return op
}

// worthKeeping reports whether an Allocate may turn out to be large.
func worthKeeping(op *model.Term) bool {
	const page = 4 << 10
	if unbounded := op.Get(model.Unbounded); unbounded.IsTrue() || unbounded.Open {
		return true
	}
	capacity, size := op.Get(model.Capacity), op.Get(model.Size)
	if size.IsZero() {
		return false
	}
	slots := Slots(op)
	return op.Has(model.Chosen) || slots > page/max(size.Number, 8) ||
		capacity.Open && !capacity.Contains(func(t *model.Term) bool { return t.Kind == model.Computed && t.Name == string(model.Length) })
}

// Slots returns the largest constant that the capacity of an Allocate may be, or 0.
func Slots(op *model.Term) (slots int64) {
	for _, capacity := range op.Get(model.Capacity).Alternatives() {
		if n, ok := capacity.Int(); ok {
			slots = max(slots, n)
		}
	}
	return slots
}
