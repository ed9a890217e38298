package failure

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A state is what is known at one point of one path. It is copied, and its
// slices are never written to.
type state struct {
	when   []model.Test // the first says whether the call failed
	known  []*binding
	sent   model.Error // last sent on a channel, or stored in a captured variable
	shared bool        // a part of the outcome was sent or stored so
	notes  Notes
}

// A binding holds a value, or the contents of a variable.
type binding struct {
	of ssa.Value
	is value
}

func (s state) equal(t state) bool {
	return s.notes == t.notes && s.sent == t.sent && s.shared == t.shared && slices.Equal(s.when, t.when) &&
		slices.EqualFunc(s.known, t.known, func(a, b *binding) bool { return a == b || *a == *b })
}

// original returns the error of the call that is being followed.
func (s state) original() value {
	if s.when[0].Not {
		return errorOf(model.Nil)
	}
	return errorOf(model.Bare)
}

func (s state) lookup(v ssa.Value) (value, bool) {
	for _, b := range s.known {
		if b.of == v {
			return b.is, true
		}
	}
	return value{}, false
}

func (s state) bind(v ssa.Value, is value) state {
	// Counters would tell apart states that are otherwise one.
	if _, isPhi := v.(*ssa.Phi); isPhi && is.kind == constant && isInteger(v.Type()) && !isStatus(is.number) && !isEnum(v.Type()) {
		is = value{}
	}
	i := slices.IndexFunc(s.known, func(b *binding) bool { return b.of == v })
	if i >= 0 {
		if s.known[i].is == is {
			return s
		}
		s.known = slices.Concat(s.known[:i], s.known[i+1:])
	}
	if is.kind != unknown {
		s.known = append(slices.Clip(s.known), &binding{v, is})
	}
	return s
}

// bindResults gives each result of a call or type assertion its value.
func (s state) bindResults(tuple ssa.Value, result func(index int) value) state {
	if !isTuple(tuple.Type()) {
		return s.bind(tuple, result(0))
	}
	for _, use := range *tuple.Referrers() {
		if e, ok := use.(*ssa.Extract); ok {
			s = s.bind(e, result(e.Index))
		}
	}
	return s
}

// withResults returns the state in which call has the outcome that is being followed.
func (s state) withResults(call *ssa.Call) state {
	for _, variable := range sharedReplies(call) {
		s = s.bind(variable, value{kind: part, whole: true})
	}
	results := call.Call.Signature().Results()
	return s.bindResults(call, func(i int) value {
		switch i {
		case errorIndex(results):
			return s.original()
		case flagIndex(results):
			return value{kind: question, test: model.Test{Ask: model.IsSet}}
		}
		return value{kind: part, whole: true, holdsError: errorIndex(results) < 0}
	})
}

// entering forgets the values that the code from b on cannot use.
func (s state) entering(f *body.Function, b *ssa.BasicBlock) state {
	loop, start := f.LoopOf(b), f.Order(b.Instrs[0])
	dead := func(k *binding) bool {
		def, ok := k.of.(ssa.Instruction)
		if _, isPhi := def.(*ssa.Phi); !ok || isPhi && def.Block() == b {
			return false
		}
		if !def.Block().Dominates(b) {
			return true
		}
		_, isVariable := def.(*ssa.Alloc)
		nextTurn := loop != nil && (isVariable || k.is.kind == watched || !loop.Contains(def.Block()))
		// A variable may have thousands of uses, and the last tends to answer.
		for _, use := range slices.Backward(*k.of.Referrers()) {
			if _, isPhi := use.(*ssa.Phi); nextTurn || isPhi && loop != nil || f.Order(use.Block().Instrs[0]) >= start {
				return false
			}
		}
		return true
	}
	if slices.ContainsFunc(s.known, dead) {
		s.known = slices.DeleteFunc(slices.Clone(s.known), dead)
	}
	return s
}

// uneventful reports whether the call succeeded, and nothing has been or can be asked of its results.
func (s state) uneventful() bool {
	return s.when[0].Not && len(s.when) == 1 && !s.shared && !slices.ContainsFunc(s.known, func(k *binding) bool {
		return k.is.kind == part || k.is.kind == question
	})
}

// assume returns the state in which a test holds, if there can be one.
func (s state) assume(t model.Test) (state, bool) {
	if slices.Contains(s.when, t.Negated()) {
		return s, false
	}
	if !slices.Contains(s.when, t) {
		s.when = append(slices.Clip(s.when), t)
	}
	return s, true
}

// A fork is a state in which a condition has an answer.
type fork struct {
	state
	answer model.Truth
}

func (s state) decide(condition value) []fork {
	switch condition.kind {
	case constant:
		return []fork{{s, model.Certainly(condition.number != 0)}}
	case question:
		var forks []fork
		if yes, ok := s.assume(condition.test); ok {
			forks = append(forks, fork{yes, model.Yes})
		}
		if no, ok := s.assume(condition.test.Negated()); ok {
			forks = append(forks, fork{no, model.No})
		}
		return forks
	}
	return []fork{{s, model.Maybe}}
}
