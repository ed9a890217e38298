package permit

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

func sameSemaphore(a, b model.Move) bool { return model.Same(a.On, b.On) }

// mayBeSame reports whether two moves may be on one semaphore that the walk knows under two terms.
func mayBeSame(a, b model.Move) bool {
	if a.Kind != b.Kind || (a.Item == nil) != (b.Item == nil) {
		return false
	}
	if a.Family != "" && b.Family != "" && a.Family != b.Family {
		return false
	}
	if !definite(a.On) || !definite(b.On) {
		return a.Kind != model.Slots || a.Family == b.Family
	}
	// One field of two objects may be one semaphore, if they are reached in different ways.
	return a.Family != "" && a.Family == b.Family && !model.Same(root(a.On), root(b.On)) && depth(a.On) != depth(b.On)
}

// definite reports whether t is known to differ from the values that it is not the Same as.
func definite(t *model.Term) bool { return t.Lasting() || t.Kind == model.Object && t.Site != nil }

func root(t *model.Term) *model.Term {
	for t.Kind == model.Selection {
		t = t.Args[0]
	}
	return t
}

func depth(t *model.Term) (n int) {
	for ; t.Kind == model.Selection; t = t.Args[0] {
		n++
	}
	return n
}

// takes reports whether a move takes a permit. On a channel of tokens the
// first move that the walk meets does, unless it is deferred.
func (w *walk) takes(move model.Move, m manner) bool {
	switch {
	case move.Kind != model.Slots:
		return move.Action == model.Acquire
	case move.Item != nil || move.Optional:
		return move.Action == model.Receive && !move.Optional
	}
	channel := channelKey{family: move.Family}
	if definite(move.On) || move.Family == "" {
		channel = channelKey{identity: move.On.Identity()}
	}
	if w.takers[channel] == "" {
		w.takers[channel] = move.Action
		if !move.Proven && (m.deferred != nil || move.Deferred) {
			w.takers[channel] = inverse(move.Action)
		}
	}
	return w.takers[channel] == move.Action
}

type channelKey struct {
	family   string
	identity uint64
}

func inverse(action model.Class) model.Class {
	if action == model.Send {
		return model.Receive
	}
	return model.Send
}

// classify remembers the field in which t was first seen, and returns t.
func (w *walk) classify(t *model.Term, owner types.Type, key model.Key) *model.Term {
	if id := t.Identity(); id != 0 && !constant(t) && w.families[id] == "" {
		w.families[id] = fieldFamily(owner, key)
	}
	return t
}

// fieldFamily returns the model.Move.Family of a semaphore in a field.
func fieldFamily(owner types.Type, key model.Key) string {
	return string(body.ClassOf(owner)) + "." + string(key)
}

func (w *walk) familyOf(t *model.Term) string {
	if t.Kind == model.Global {
		return t.Name
	}
	return w.families[t.Identity()]
}

// familyAt returns the family of the field or package variable that v is, or is read from.
func familyAt(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.UnOp:
		return familyAt(v.X)
	case *ssa.FieldAddr:
		return fieldFamily(v.X.Type(), fieldKey(v.X.Type(), v.Field))
	case *ssa.Global:
		return globalName(v)
	}
	return ""
}
