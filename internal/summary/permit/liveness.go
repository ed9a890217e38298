package permit

import (
	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/summary/body"
)

// uses gives for each value the Order after which it is needed no more.
// Dropping such values lets states be joined.
type uses map[ssa.Value]int64

func lastUses(f *body.Function) uses {
	return body.Of(f, func(f *body.Function) uses {
		last := uses{}
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				for i, operand := range instr.Operands(nil) {
					if _, merges := instr.(*ssa.Phi); merges {
						last.add(f, *operand, body.Last(b.Preds[i]))
					} else {
						last.add(f, *operand, instr)
					}
				}
			}
		}
		return last
	})
}

func (last uses) add(f *body.Function, v ssa.Value, use ssa.Instruction) {
	def, ok := v.(ssa.Instruction)
	if !ok {
		return
	}
	end := f.Order(use)
	for l := f.LoopOf(use.Block()); l != nil && !l.Contains(def.Block()); l = l.Outer {
		end = f.Order(body.Last(l.Blocks[len(l.Blocks)-1]))
	}
	last[v] = max(last[v], end)
}
