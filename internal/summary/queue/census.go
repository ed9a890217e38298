package queue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A census is what a whole package does with each label, which tells a queue
// from any other slice and a counter from any other number.
type census struct {
	kinds     map[label]changeKind
	consumers map[label]*body.Function // the first function that drains it
	raisers   map[label]bool           // it is raised other than by a goroutine's own function
	capped    map[*types.Package]bool  // the library's way to bound its queues is in use
}

func censusOf(f *body.Function) *census { return survey(f, takeCensus) }

// survey returns what take makes of the functions of f's package. A dependency
// is read a declaration at a time, so there each declaration is surveyed alone.
func survey[T any](f *body.Function, take func([]*body.Function) T) T {
	if all := f.Package.Functions; all != nil {
		return body.Of(all[0], func(*body.Function) T { return take(all) })
	}
	return body.Of(declaration(f), func(f *body.Function) T { return take(f.Tree()) })
}

func takeCensus(functions []*body.Function) *census {
	c := &census{map[label]changeKind{}, map[label]*body.Function{}, map[label]bool{}, map[*types.Package]bool{}}
	spawned := make(map[*ssa.Function]bool)
	for _, f := range functions {
		for _, fn := range scanOf(f).spawned {
			spawned[fn] = true
		}
	}
	for _, f := range functions {
		for _, ch := range changesOf(f) {
			if _, register := ch.place.(*ssa.Phi); register {
				continue
			}
			c.kinds[ch.label] |= ch.kind
			switch ch.kind {
			case raises:
				c.raisers[ch.label] = c.raisers[ch.label] || !spawned[f.SSA]
			case lowers:
				if ring := (label{name: ch.label.owner}); ring.name != "" && c.consumers[ring] == nil {
					c.consumers[ring] = f
				}
			case drains:
				c.addConsumer(f, ch)
			}
		}
	}
	return c
}

func (c *census) addConsumer(f *body.Function, drain change) {
	if call, ok := drain.instr.(*ssa.Call); ok {
		if op := describedOp(f, &call.Call, model.Dequeue); op != nil && op.Get(model.Caps).IsTrue() {
			c.capped[body.Callee(&call.Call).Pkg()] = true
		}
	}
	if l := queueOf(drain); c.consumers[l] == nil && readsQueue(f, drain) {
		c.consumers[l] = f
	}
}

// queueOf returns the label under which a change meets its counterpart. A
// linked list or a ring grows at one field and is drained at another, so it goes by its owner.
func queueOf(ch change) label {
	if store, ok := ch.instr.(*ssa.Store); ok && ch.label.owner != "" && (ch.kind == grows || is[*types.Pointer](store.Val.Type())) {
		return label{name: ch.label.owner}
	}
	return ch.label
}

// readsQueue reports whether f looks at what it drains. One that only forgets
// the items is resetting or closing their owner.
func readsQueue(f *body.Function, drain change) bool {
	if _, stores := drain.instr.(*ssa.Store); !stores {
		return true
	}
	for instr := range instructions(f.Blocks()) {
		if instr == drain.instr {
			return false
		}
		if load, ok := instr.(*ssa.UnOp); ok && labelOf(f, load) == drain.label && slices.ContainsFunc(*load.Referrers(), looksAtItems) {
			return true
		}
	}
	return false
}

func looksAtItems(use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.BinOp:
		return false
	case *ssa.Slice:
		return use.Low != nil || shortens(use)
	case *ssa.Call:
		return body.Builtin(&use.Call) != "len" && body.Builtin(&use.Call) != "cap"
	}
	return true
}

type changesByLabel map[label][]change

// changesTo returns the changes that f itself makes to a label.
func changesTo(f *body.Function, l label) []change {
	return body.Of(f, func(f *body.Function) changesByLabel {
		index := make(changesByLabel)
		for _, ch := range changesOf(f) {
			index[ch.label] = append(index[ch.label], ch)
		}
		return index
	})[l]
}

// ownKinds returns the kinds of change that f itself makes to a label.
func ownKinds(f *body.Function, l label) (kinds changeKind) {
	for _, ch := range changesTo(f, l) {
		kinds |= ch.kind
	}
	return kinds
}

// kindsOf returns the kinds of change that are made anywhere to what v is read from.
func kindsOf(f *body.Function, v ssa.Value) changeKind {
	l := labelOf(f, v)
	if _, register := rootOf(v).(*ssa.Phi); register && l.owner == "" {
		return ownKinds(f, l)
	}
	return censusOf(f).kinds[l]
}
