package permit

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A call is a call instruction with its operands evaluated.
type call struct {
	frame  *frame
	instr  ssa.Instruction // a CallInstruction, unless the call is indirect
	at     *Point
	manner manner

	callee *model.Term
	method string
	args   []*model.Term
	// indirect is true of a call that instr makes through the function that it names.
	indirect bool
	fallible bool // of an indirect call to a method: its last result is an error
}

func (w *walk) prepare(s *state, fr *frame, instr ssa.CallInstruction) call {
	common := instr.Common()
	c := call{frame: fr, instr: instr, at: w.point(fr, instr), manner: fr.manner}
	if fn := fr.Declared(common); fn != nil {
		c.callee, c.args = model.Bind(fn), s.valuesOf(fr, body.Operands(common))
		return c
	}
	c.callee, c.args = s.value(fr, common.Value), s.valuesOf(fr, common.Args)
	if common.IsInvoke() {
		c.method = common.Method.Name()
	}
	if !c.callee.IsSet() && !c.callee.IsZero() && body.Builtin(common) == "" {
		if known := s.described(fr, common.Value, instr); known.IsSet() {
			c.callee = known
		} else if method := soleWrapper(fr.Function, common); method != nil {
			c.callee = model.Box(c.callee, []model.Method{{Name: c.method, Func: method}})
		}
	}
	return c
}

func (c call) common() *ssa.CallCommon { return c.instr.(ssa.CallInstruction).Common() }

// signature returns that of the callee. Of an indirect call, only an error result is known.
func (c call) signature() *types.Signature {
	switch {
	case !c.indirect:
		return c.common().Signature()
	case c.fallible:
		return returnsError
	}
	return new(types.Signature)
}

var returnsError = types.NewSignatureType(nil, nil, nil, nil,
	types.NewTuple(types.NewParam(token.NoPos, nil, "", types.Universe.Lookup("error").Type())), false)

// perform runs a call or go instruction.
func (w *walk) perform(s *state, c call) []*state {
	var states []*state
	if _, starts := c.instr.(*ssa.Go); starts {
		c.manner.recovered = false
		states = w.start(s, c)
	} else {
		states = w.invoke(s, c)
	}
	if v, ok := c.instr.(*ssa.Call); ok {
		for _, s := range states {
			results := w.completed(s, c, s.results)
			if len(results) == 1 {
				s.define(c.frame, v, results[0])
			} else {
				s.define(c.frame, v, model.ListOf(results...))
			}
		}
	}
	return states
}

// invoke returns the states in which a call returns, each with what is known of its results.
func (w *walk) invoke(s *state, c call) []*state {
	s.results = nil
	if !c.indirect && w.primitive(s, c) {
		return []*state{s}
	}
	if len(c.args) == 1 && w.literals[c.args[0].Func] != nil && w.literals[c.args[0].Func].SSA.Synthetic != "" && !c.indirect {
		return w.iterate(s, c.through(c.args[0], "", nil))
	}
	target := w.resolve(s, c)
	if target != nil && target.Func.WithValues().Panics && len(s.holding()) == 0 {
		return nil
	}
	if target != nil && w.follows(target.Func) != nil {
		if !c.frame.runs(w.literals[target.Func]) {
			return w.inline(s, c, target)
		}
		s.reenter(w.literals[target.Func], c)
	}
	var outcomes []model.PermitOutcome
	if target != nil {
		outcomes = outcomesOf(target.Func, c.signature())
	}
	callbacks := w.callbacks(s, c, target)
	if outcomes == nil {
		w.observe(s, c, target, callbacks)
		if callbacks == nil {
			s.loseTrack(c)
		}
	}
	states := []*state{s}
	for _, cb := range callbacks {
		states = each(states, func(s *state) []*state { return w.callBack(s, c, cb) })
	}
	if outcomes != nil {
		return each(states, func(s *state) []*state { return w.apply(s, c, target, outcomes) })
	}
	if callbacks == nil {
		return w.unfollowed(s, c, target)
	}
	return states
}

// iterate runs the body of a range-over-func loop once or twice. It returns true to go on.
func (w *walk) iterate(s *state, loopBody call) []*state {
	return each(w.invoke(s, loopBody), func(s *state) []*state {
		if len(s.results) != 1 || !s.results[0].IsTrue() {
			return []*state{s}
		}
		return append(w.invoke(s.clone(), loopBody), s)
	})
}

func each(states []*state, step func(*state) []*state) []*state {
	var next []*state
	for _, s := range states {
		next = append(next, step(s)...)
	}
	return next
}

// resolve returns the one function that a call runs, or nil.
func (w *walk) resolve(s *state, c call) *model.Call {
	callee := c.callee
	if c.method != "" {
		callee = w.boxed(s.fold(callee))
	}
	calls, complete := model.Resolve(callee, c.method, c.args, c.at.Site)
	if !complete || len(calls) != 1 {
		return nil
	}
	if fn := calls[0].Func; w.literals[fn] == nil && readsArguments(fn) {
		calls[0].Args = s.foldAll(calls[0].Args)
	}
	return calls[0]
}

// readsArguments reports whether what a function does or returns depends on its arguments.
func readsArguments(fn *model.Func) bool {
	return fn.Complete().Permits.Outcomes != nil || slices.ContainsFunc(fn.Results, func(t *model.Term) bool { return t.Open }) ||
		slices.ContainsFunc(fn.Effects, func(e *model.Effect) bool { return fn.Site == nil || e.Op.Open && e.Op.Has(model.Callee) })
}

func (fr *frame) runs(f *body.Function) bool {
	return fr != nil && (fr.Function == f || fr.caller.runs(f))
}

// inline runs a func literal in place.
func (w *walk) inline(s *state, c call, target *model.Call) []*state {
	literal := w.literals[target.Func]
	if !slices.Contains(w.found.Inlined, literal) {
		w.found.Inlined = append(w.found.Inlined, literal)
	}
	fr := &frame{
		Function: literal, manner: c.manner, walk: w, caller: c.frame, call: c.instr,
		id: model.Derive("call", c.unknown(0), model.Opaque(literal.Summary.Site.Hash)),
	}
	if _, plain := c.instr.(*ssa.Call); plain && !c.indirect && literal.SSA.Syntax().End() != c.instr.Pos() {
		fr.helper = len(literal.Summary.Permits.Outcomes) > 0
	}
	for i, v := range literal.Inputs() {
		if i < len(target.Args) && target.Args[i] != model.Anything {
			s.values[v] = target.Args[i]
		} else {
			s.values[v] = fr.unknown(v)
		}
	}
	before := slices.Clone(s.ledger)
	exits := w.run(fr, s)
	for _, s := range exits {
		maps.DeleteFunc(s.values, func(v ssa.Value, _ *model.Term) bool { return v.Parent() == literal.SSA })
		if s.guess != nil && s.guess.Parent() == literal.SSA {
			s.guess = nil
		}
		if recovers(literal) {
			s.shield(before)
		}
	}
	if literal.SSA.Signature.Results().Len() > 0 {
		return exits
	}
	return w.joined(exits)
}

// reenter records that a func literal calls itself, and so repeats the acquires that lead to that call.
func (s *state) reenter(literal *body.Function, c call) {
	within := c.instr
	for fr := c.frame; fr.Function != literal; fr = fr.caller {
		within = fr.call
	}
	for _, e := range s.holding() {
		switch t := e.take; {
		case t.At.In != literal || !t.Waits || !literal.Dominates(t.At.Instr, within):
		case e.lent:
			t.nested = append(t.nested, e.owner)
		default:
			t.Again = cmp.Or(t.Again, c.at)
		}
	}
}
