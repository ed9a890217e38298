package body

import (
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// A cell is the memory under one root, with the instructions that may write to it.
type cell struct {
	writes []*write // in order
	sifted bool     // calls that leave the cell alone are gone
}

type write struct {
	instr ssa.Instruction
	order int64
	path  []hop
	arg   int // of a call: which argument is the place, counting a receiver

	// certain is the instruction after which the write has surely had its
	// effect. A default or a list of options counts as one whole.
	certain ssa.Instruction
	after   *model.Term // the whole cell once the write is done
	busy    bool
}

// cells indexes the function's writes by root.
func (f *Function) cells() map[ssa.Value]*cell {
	if f.memory != nil {
		return f.memory
	}
	f.memory = make(map[ssa.Value]*cell)
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ssa.Store:
				f.addWrite(instr, placeOf(instr.Addr), 0)
			case *ssa.MapUpdate:
				f.addWrite(instr, placeOf(instr.Map), 0)
			case *ssa.MakeClosure:
				for i, v := range instr.Bindings {
					if fn := instr.Fn.(*ssa.Function); fn.Parent() != nil && assigns(fn.FreeVars[i]) {
						f.addWrite(instr, placeOf(v), 0)
					}
				}
			case *ssa.Call:
				for i, arg := range Operands(&instr.Call) {
					if p, ok := handleOf(arg); ok {
						f.addWrite(instr, p, i)
					}
				}
			}
		}
	}
	return f.memory
}

func (f *Function) addWrite(instr ssa.Instruction, p place, arg int) {
	c := f.memory[p.root]
	if c == nil {
		c = new(cell)
		f.memory[p.root] = c
	}
	w := &write{instr: instr, order: f.Order(instr), path: p.path, arg: arg, certain: instr}
	switch instr := instr.(type) {
	case *ssa.Store:
		if load, ok := ZeroTested(instr.Block()).(*ssa.UnOp); ok && placeOf(load.X).equal(p) {
			w.certain = Last(instr.Block().Preds[0])
		}
	case *ssa.Call:
		if list, _ := eachOf(instr); list != nil && f.LoopOf(instr.Block()) != nil {
			w.certain = Last(f.LoopOf(instr.Block()).Header.Idom())
		}
	}
	c.writes = append(c.writes, w)
}

// writesTo returns the writes that do change the memory under root.
func (f *Function) writesTo(root ssa.Value) []*write {
	c := f.cells()[root]
	if c == nil {
		return nil
	}
	if !c.sifted {
		all := c.writes
		c.sifted, c.writes = true, nil // what sifting evaluates sees the root unwritten
		c.writes = slices.DeleteFunc(all, func(w *write) bool {
			call, ok := w.instr.(*ssa.Call)
			return ok && w.certain == w.instr && !f.updates(call, w.arg, root)
		})
	}
	return c.writes
}

// load returns the contents of a place, as Term does.
func (f *Function) load(p place, at ssa.Instruction) *model.Term {
	var t *model.Term
	if _, global := p.root.(*ssa.Global); global && f.isInitializer() {
		t = f.Package.variable(p.root.(*ssa.Global), nil)
	} else {
		t = f.state(p.root, at)
	}
	for _, h := range p.path {
		t = f.Package.selected(t, h)
	}
	if at != nil && f.carried(p, at) {
		return model.Either(t, model.Anything)
	}
	return t
}

// state returns all the memory under root.
func (f *Function) state(root ssa.Value, at ssa.Instruction) *model.Term {
	// Each write builds on the state before it, so the last few speak for the rest.
	const recent = 4
	writes := f.writesTo(root)
	if at != nil {
		order := f.Order(at)
		writes = writes[:sort.Search(len(writes), func(i int) bool { return writes[i].order >= order })]
	}
	var possible []*model.Term
	for _, w := range slices.Backward(writes) {
		switch {
		case w.busy: // the object is being stored in itself
		case f.surely(w.certain, at):
			return either(f.written(root, w), possible)
		case len(possible) < recent && (at == nil || len(w.instr.Block().Succs) > 0):
			possible = append(possible, f.written(root, w))
		}
	}
	return either(f.definition(root), possible)
}

func either(first *model.Term, rest []*model.Term) *model.Term {
	if len(rest) == 0 {
		return first
	}
	return model.Either(slices.Insert(rest, 0, first)...)
}

// surely reports whether instr has run before at, or before any successful return.
func (f *Function) surely(instr, at ssa.Instruction) bool {
	if at != nil {
		return instr.Block().Dominates(at.Block())
	}
	return !slices.ContainsFunc(f.Returns(), func(ret *ssa.Return) bool {
		return !instr.Block().Dominates(ret.Block()) && !f.fails(ret)
	})
}

// carried reports whether a later turn of a loop may find another value in p.
func (f *Function) carried(p place, at ssa.Instruction) bool {
	loop := f.LoopOf(at.Block())
	if loop == nil {
		return false
	}
	def, _ := p.root.(ssa.Instruction)
	for loop.Outer != nil && (def == nil || !loop.Outer.Contains(def.Block())) {
		loop = loop.Outer
	}
	if def != nil && loop.Contains(def.Block()) {
		return false
	}
	for _, w := range slices.Backward(f.writesTo(p.root)) {
		if _, stores := w.instr.(*ssa.Store); !stores || !slices.Equal(w.path, p.path) || !loop.Contains(w.instr.Block()) {
			continue
		}
		return w.order > f.Order(at)
	}
	return false
}

// written returns the memory under root once w is done.
func (f *Function) written(root ssa.Value, w *write) *model.Term {
	if w.after != nil {
		return w.after
	}
	w.busy = true
	defer func() { w.busy = false }()
	before := f.state(root, w.instr)
	old := within(before, w.path)
	var value *model.Term
	switch instr := w.instr.(type) {
	case *ssa.Store:
		value = f.stored(instr.Val, instr, root)
		if w.certain != w.instr {
			value = model.Compute(model.Default, old, value)
		}
	case *ssa.MapUpdate:
		elem := f.stored(instr.Value, instr, root)
		if others := old.Get(model.Element); !others.IsZero() {
			elem = model.Either(others, elem)
		}
		value = old.With(model.Element, elem)
	case *ssa.MakeClosure:
		value = model.Either(old, model.Anything)
	case *ssa.Call:
		value = f.updated(instr, w.arg, old)
	}
	w.after = replaced(before, w.path, value)
	return w.after
}

// stored returns a value that is put into root. A new object is taken in its
// final state, since later writes through its own pointer would not show here.
func (f *Function) stored(v ssa.Value, at ssa.Instruction, root ssa.Value) *model.Term {
	if p := placeOf(v); p.root != root && is[*types.Pointer](p.root.Type()) && is[*types.Struct](Deref(p.root.Type())) {
		switch p.root.(type) {
		case *ssa.Alloc, *ssa.Call, *ssa.Extract:
			if writes := f.writesTo(p.root); len(writes) > 0 && writes[len(writes)-1].order > f.Order(at) {
				return f.Term(v, nil)
			}
		}
	}
	return f.Term(v, at)
}
