package timeout

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// markStreams marks the HTTP requests whose reply f follows for as long as it lasts:
//
//	lines := bufio.NewScanner(resp.Body)
//	for lines.Scan() { ... }
//
// A function that has something to show for it afterwards is reading a document.
func markStreams(f *body.Function) {
	if results := f.SSA.Signature.Results(); len(f.Loops()) == 0 || results.Len() > 1 || results.Len() == 1 && !body.Fallible(f.SSA.Signature) {
		return
	}
	for _, s := range f.Steps {
		send, ok := s.Instr.(*ssa.Call)
		if !ok || len(s.Effects) == 0 || !returnsReply(f, send) || !followed(f, send) {
			continue
		}
		for i, e := range s.Effects {
			if e.Op.Class() == model.HTTP {
				s.Effects[i] = e.Doing(e.Op.With(model.Streams, model.True))
			}
		}
	}
}

func returnsReply(f *body.Function, call *ssa.Call) bool {
	results := call.Call.Signature().Results()
	return results.Len() > 0 && f.Package.Catalog.Role(results.At(0).Type()) == catalog.Role(model.HTTP)
}

// followed reports whether a later loop takes records from a call's reply, and collects none.
func followed(f *body.Function, send *ssa.Call) bool {
	seen := map[ssa.Value]bool{send: true}
	for work := []ssa.Value{send}; len(work) > 0; work = work[1:] {
		for _, use := range *work[0].Referrers() {
			if call, ok := use.(*ssa.Call); ok && readsRecord(f, call) {
				if loop := f.LoopOf(call.Block()); loop != nil && !loop.Contains(send.Block()) && !collects(loop) {
					return true
				}
			} else if next := successor(use); next != nil && next.Referrers() != nil && !seen[next] {
				seen[next], work = true, append(work, next)
			}
		}
	}
	return false
}

// successor returns the part, wrapper or variable that use makes of a reader, or nil.
func successor(use ssa.Instruction) ssa.Value {
	if store, ok := use.(*ssa.Store); ok {
		return store.Addr
	}
	v, _ := use.(ssa.Value)
	return v
}

// readsRecord reports whether a call reads through a scanner or decoder. One that reads
// the reply's own body is copying bytes.
func readsRecord(f *body.Function, call *ssa.Call) bool {
	fn := f.Declared(&call.Call)
	return fn != nil && fn.Site == nil && !call.Call.IsInvoke() &&
		slices.ContainsFunc(fn.Effects, func(e *model.Effect) bool { return e.Op.Class() == model.Consume })
}

func collects(loop *body.Loop) bool {
	for _, b := range loop.Blocks {
		for _, instr := range b.Instrs {
			_, inserts := instr.(*ssa.MapUpdate)
			if call, ok := instr.(*ssa.Call); inserts || ok && body.Builtin(&call.Call) == "append" {
				return true
			}
		}
	}
	return false
}
