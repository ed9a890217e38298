package queue

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/summary/body"
)

// shedding is what a package's producers do when a channel is full.
type shedding struct {
	channels map[label]bool           // for each that is sent on, whether some send has a default
	items    map[*types.TypeName]bool // the package's own types that are sent with a default
}

func findShedding(first *body.Function) *shedding {
	found := &shedding{make(map[label]bool), make(map[*types.TypeName]bool)}
	for _, f := range first.Package.Functions {
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				found.add(f, instr)
			}
		}
	}
	return found
}

func (s *shedding) add(f *body.Function, instr ssa.Instruction) {
	sel, selects := instr.(*ssa.Select)
	sheds := selects && !sel.Blocking
	for _, state := range statesOf(instr) {
		if state.Dir != types.SendOnly {
			continue
		}
		if l := labelOf(f, state.Chan); l != (label{}) {
			s.channels[l] = s.channels[l] || sheds
		}
		if item := catalog.TypeName(state.Send.Type()); sheds && item != nil && item.Pkg() == f.Package.Types {
			s.items[item] = true
		}
	}
}

// isShed reports whether a producer is seen to give up when a channel is full.
// One that is not sent on where it is kept goes by the type of its items.
func isShed(f *body.Function, made *ssa.MakeChan, item types.Type) bool {
	if f.Package.Functions == nil {
		return false
	}
	seen := body.Of(f.Package.Functions[0], findShedding)
	for _, ref := range *made.Referrers() {
		if store, ok := ref.(*ssa.Store); ok {
			if sheds, sent := seen.channels[labelOf(f, store.Addr)]; sent {
				return sheds
			}
		}
	}
	return seen.items[catalog.TypeName(item)]
}
