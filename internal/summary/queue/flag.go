package queue

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A flag is shared state that a caller tests and, having passed, changes: a
// bool, the time of the last run, or an entry of a map. One gets through, or
// one for each key or interval.

// flagGate returns the gate of a branch whose marks are all on one side.
func flagGate(f *body.Function, branch *ssa.If, marks []ssa.Instruction) (gate, bool) {
	b := branch.Block()
	g := gate{branch: branch, room: onward(f, b, b.Succs[0]), full: onward(f, b, b.Succs[1]), marks: marks}
	marked := func(side blockSet) bool {
		return slices.ContainsFunc(marks, func(mark ssa.Instruction) bool { return side[mark.Block().Index] })
	}
	if slices.ContainsFunc(marks, func(mark ssa.Instruction) bool { return swaps(f, mark, branch) }) {
		if not, ok := branch.Cond.(*ssa.UnOp); !ok || not.Op != token.NOT {
			g.room, g.full = g.full, g.room
		}
		return g, true
	}
	if marked(g.full) {
		g.room, g.full = g.full, g.room
	}
	return g, marked(g.room) && !marked(g.full)
}

// swaps reports whether a flag is raised between being read and the branch on what it was.
func swaps(f *body.Function, mark ssa.Instruction, branch *ssa.If) bool {
	store, stores := mark.(*ssa.Store)
	was, read := branch.Cond.(*ssa.UnOp)
	return stores && read && body.IsBasic(store.Val.Type(), types.IsBoolean) && f.Dominates(was, store) && f.Dominates(store, branch)
}

// countdown returns the steps of a loop that runs until a shared count reaches its target.
func countdown(f *body.Function, branch *ssa.If) (steps []ssa.Instruction) {
	loop := f.LoopOf(branch.Block())
	if loop == nil || loop.Header != branch.Block() {
		return nil
	}
	for _, write := range flagWrites(f, branch.Cond, raises|lowers) {
		if loop.Contains(write.Block()) && !waitsIn(f, loop) {
			steps = append(steps, write)
		}
	}
	return steps
}

// flagWrites returns f's writes to the shared state that cond reads.
func flagWrites(f *body.Function, cond ssa.Value, kinds changeKind) (writes []ssa.Instruction) {
	const deepest = 3
	var visit func(v ssa.Value, depth int)
	visit = func(v ssa.Value, depth int) {
		var operands []ssa.Value
		switch v := v.(type) {
		case *ssa.BinOp:
			operands = []ssa.Value{v.X, v.Y}
		case *ssa.Call:
			if body.Builtin(&v.Call) == "" && !body.IsError(v.Type()) {
				if operands = body.Operands(&v.Call); kinds&sets != 0 {
					writes = append(writes, setterCalls(f, v)...)
				}
			}
		case *ssa.UnOp, *ssa.Lookup, *ssa.Extract, *ssa.FieldAddr, *ssa.Field:
			if not, ok := v.(*ssa.UnOp); ok && not.Op == token.NOT {
				operands = []ssa.Value{not.X}
			} else if len(changesOf(f)) > 0 && isShared(v) {
				for _, ch := range changesTo(f, labelOf(f, v)) {
					if ch.kind&kinds != 0 && (ch.kind != removes || is[*types.Map](ch.place.Type())) {
						writes = append(writes, ch.instr)
					}
				}
			}
		}
		for _, operand := range operands {
			if depth < deepest {
				visit(operand, depth+1)
			}
		}
	}
	visit(cond, 0)
	return writes
}

// setterCalls returns f's calls of the methods that write the field which a getter returns.
func setterCalls(f *body.Function, get *ssa.Call) (calls []ssa.Instruction) {
	if len(get.Call.Args) != 1 || get.Call.IsInvoke() || get.Call.Signature().Recv() == nil {
		return nil
	}
	getter := f.Declared(&get.Call)
	if getter == nil || len(getter.WithValues().Results) != 1 {
		return nil
	}
	field := getter.Results[0].Alternatives()[0]
	if field = cmp.Or(field.Origin, field); field.Kind != model.Selection {
		return nil
	}
	receiver := f.Term(get.Call.Args[0], get)
	writesField := func(u model.Update) bool {
		return u.Param == 0 && u.Value.Contains(func(t *model.Term) bool { return t.Has(model.Key(field.Name)) })
	}
	for _, s := range f.Steps {
		set, ok := s.Instr.(*ssa.Call)
		if !ok || len(set.Call.Args) == 0 || !types.Identical(set.Call.Args[0].Type(), get.Call.Args[0].Type()) {
			continue
		}
		if setter := f.Declared(&set.Call); setter != nil && slices.ContainsFunc(setter.WithValues().Updates, writesField) &&
			(set.Call.Args[0] == get.Call.Args[0] || model.Same(f.Term(set.Call.Args[0], set), receiver)) {
			calls = append(calls, set)
		}
	}
	return calls
}

func waitsIn(f *body.Function, loop *body.Loop) bool {
	return slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		return loop.Contains(s.Instr.Block()) && slices.ContainsFunc(s.Effects, waitsForRoom)
	})
}

func isShared(v ssa.Value) bool {
	if strings.Contains(rootOf(v).Name(), "$") {
		return false // SSA's own state for a loop over a func
	}
	variable, local := rootOf(v).(*ssa.Alloc)
	local = local && !is[*types.Pointer](body.Deref(variable.Type()))
	_, keyed := holder(v).(*ssa.Lookup)
	return (!local || keyed) && !body.IsError(v.Type())
}
