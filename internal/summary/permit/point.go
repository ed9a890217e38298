package permit

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A Point is an instruction of the function or of a func literal in it.
type Point struct {
	In    *body.Function
	Instr ssa.Instruction
	Site  *model.Site

	caller *Point          // the call that runs In, unless that is the function
	root   ssa.Instruction // the function's own instruction that leads here
}

// point returns the place to which a move or an event at instr is ascribed.
func (w *walk) point(fr *frame, instr ssa.Instruction) *Point {
	return w.pointAt(fr, instr, positionOf(instr))
}

func (w *walk) pointAt(fr *frame, instr ssa.Instruction, pos token.Pos) *Point {
	key := pointKey{instr: instr, root: instr, pos: pos}
	for outer := fr; outer.caller != nil; outer = outer.caller {
		if key.root = outer.call; outer.helper {
			fr, key.instr, key.pos = outer.caller, outer.call, positionOf(outer.call)
		}
	}
	if w.points[key] == nil {
		w.points[key] = &Point{In: fr.Function, Instr: key.instr, Site: fr.Site(key.pos), root: key.root}
		if fr.caller != nil {
			w.points[key].caller = w.point(fr.caller, fr.call)
		}
	}
	return w.points[key]
}

type pointKey struct {
	instr, root ssa.Instruction
	pos         token.Pos
}

func positionOf(instr ssa.Instruction) token.Pos {
	if call, ok := instr.(ssa.CallInstruction); ok && call.Common().Pos().IsValid() {
		return call.Common().Pos()
	}
	return instr.Pos()
}

// meet returns the points that lead to p and q in the innermost function that leads to both.
func meet(p, q *Point) (*Point, *Point) {
	for a := p; a != nil; a = a.caller {
		for b := q; b != nil; b = b.caller {
			if a.In == b.In {
				return a, b
			}
		}
	}
	return p, q
}

// precedes reports whether what happens at p comes before t in the same turn of a loop.
func (p *Point) precedes(t *Take) bool {
	a, b := meet(p, t.At)
	_, deferred := a.Instr.(*ssa.Defer)
	return !deferred && a.In.Order(a.Instr) < a.In.Order(b.Instr)
}

// repeats reports whether p lies in a loop that does not hold q.
func (p *Point) repeats(q *Point) bool {
	a, b := meet(p, q)
	for ; p != a; p = p.caller {
		if p.In.LoopOf(p.Instr.Block()) != nil {
			return true
		}
	}
	loop := a.In.LoopOf(a.Instr.Block())
	return loop != nil && !loop.Contains(b.Instr.Block())
}

// Root returns the instruction of the walked function that leads to p.
func (p *Point) Root() ssa.Instruction { return p.root }

// looped reports whether p lies in a loop.
func (p *Point) looped() bool {
	return p != nil && (p.In.LoopOf(p.Instr.Block()) != nil || p.caller.looped())
}

// Callees returns the functions that are called at p.
func (p *Point) Callees() []*model.Func {
	if call, ok := p.Instr.(ssa.CallInstruction); ok {
		return p.In.Callees(call)
	}
	return nil
}
