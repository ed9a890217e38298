package queue

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/summary/body"
)

// A scan is what one walk of a function's instructions finds, in the order of its blocks.
// It rests on SSA alone, so it is kept when the function is summarised again.
type scan struct {
	changes  []change
	uses     []Use
	channels []*ssa.MakeChan
	spawned  []*ssa.Function
}

type scans map[*body.Function]*scan

func scanOf(f *body.Function) *scan {
	known := survey(f, func([]*body.Function) scans { return make(scans) })
	if known[f] == nil {
		found := new(scan)
		for instr := range instructions(f.Blocks()) {
			found.add(f, instr)
		}
		known[f] = found
	}
	return known[f]
}

// changesOf returns the changes that f itself makes.
func changesOf(f *body.Function) []change { return scanOf(f).changes }

func (s *scan) add(f *body.Function, instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.MakeChan:
		s.channels = append(s.channels, instr)
	case *ssa.Store:
		if queue := linkedQueue(instr); queue != nil {
			s.change(f, instr, queue, grows)
		} else if !initializes(instr) {
			s.change(f, located(instr, instr.Val), instr.Addr, assignment(f, instr.Addr, instr.Val))
		}
	case *ssa.MapUpdate:
		s.change(f, located(instr, instr.Value), instr.Map, assignment(f, instr.Map, instr.Value))
	case *ssa.Phi:
		for i, v := range instr.Edges {
			pred := instr.Block().Preds[i]
			if _, merges := v.(*ssa.Phi); !merges && f.LoopOf(pred) != nil {
				s.change(f, located(body.Last(pred), v), instr, assignment(f, instr, v)&^sets)
			}
		}
	case ssa.CallInstruction:
		if _, spawns := instr.(*ssa.Go); spawns {
			s.spawned = append(s.spawned, instr.Common().StaticCallee())
		}
		if kind := libraryChange(f, instr.Common()); kind != 0 {
			s.change(f, instr, body.Operands(instr.Common())[0], kind)
		}
	default:
		for _, state := range statesOf(instr) {
			if s.uses = append(s.uses, Use{state, f, instr}); state.Dir != types.SendOnly {
				continue
			}
			kind := sends
			if b := instr.Block(); f.LoopOf(b) != nil || slices.ContainsFunc(s.channels, func(made *ssa.MakeChan) bool { return made.Block() == b }) {
				kind |= stocks
			}
			s.change(f, instr, state.Chan, kind)
		}
	}
}

func (s *scan) change(f *body.Function, instr ssa.Instruction, place ssa.Value, kind changeKind) {
	if kind == 0 {
		return
	}
	if l := labelOf(f, place); l.name != "" {
		s.changes = append(s.changes, change{instr, place, l, kind})
	}
}

// statesOf returns the cases of a channel operation, or nil for any other instruction.
func statesOf(instr ssa.Instruction) []*ssa.SelectState {
	switch instr := instr.(type) {
	case *ssa.Send:
		return []*ssa.SelectState{{Dir: types.SendOnly, Chan: instr.Chan, Send: instr.X}}
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			return []*ssa.SelectState{{Dir: types.RecvOnly, Chan: instr.X}}
		}
	case *ssa.Select:
		return instr.States
	}
	return nil
}
