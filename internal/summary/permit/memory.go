package permit

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// As in the model, a pointer and what it points to are one term. The term
// never changes: what a path stores under it is kept in the path's memory.

// place returns the object and key that an address selects.
func (s *state) place(fr *frame, addr ssa.Value) (*model.Term, model.Key) {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return s.value(fr, addr.X), fieldKey(addr.X.Type(), addr.Field)
	case *ssa.IndexAddr:
		if i, ok := s.value(fr, addr.Index).Int(); ok {
			return s.value(fr, addr.X), model.Index(int(i))
		}
	}
	return s.value(fr, addr), ""
}

func fieldAt(t types.Type, index int) *types.Var {
	if fields, ok := body.Deref(t).Underlying().(*types.Struct); ok {
		return fields.Field(index).Origin()
	}
	return nil
}

func fieldKey(t types.Type, index int) model.Key {
	if field := fieldAt(t, index); field != nil {
		return model.Key(field.Name())
	}
	return model.Element
}

func (s *state) load(owner *model.Term, key model.Key) *model.Term {
	if t := s.memory[slot{owner.Identity(), key}]; t != nil {
		return t
	}
	if key == "" {
		return owner
	}
	whole := s.load(owner, "")
	if t := s.memory[slot{whole.Identity(), key}]; t != nil {
		return t
	}
	part := plain(whole.Get(key))
	if part.IsZero() && !whole.Has(key) && whole.Identity() != 0 {
		// Code that the walk does not follow may have set it.
		return model.Opaque(whole.Identity()).Get(key)
	}
	return part
}

func (s *state) store(owner *model.Term, key model.Key, value *model.Term) {
	if id := owner.Identity(); id != 0 {
		s.memory[slot{id, key}] = value
	}
}

// plain returns the field or variable in which a value was found, or else the
// value. What another function once stored there may have changed since.
func plain(t *model.Term) *model.Term {
	if t.Kind == model.Object && t.Origin != nil && t.Origin.Identity() != 0 {
		return t.Origin
	}
	return t
}

// fold returns t with all that the path has stored in it, as the model has it.
// A func literal of the walk still refers to its variables.
func (s *state) fold(t *model.Term) *model.Term {
	const deepest = 4
	return s.foldTo(t, deepest)
}

func (s *state) foldTo(t *model.Term, depth int) *model.Term {
	if depth == 0 || len(s.memory) == 0 || t.Identity() == 0 || constant(t) || t.Kind == model.Closure {
		return t
	}
	id := t.Identity()
	if whole := s.load(t, ""); !model.Same(whole, t) {
		t = s.foldTo(whole, depth-1)
	}
	var stored []model.Field
	for at, value := range s.memory {
		if at.owner == id && at.key != "" {
			stored = append(stored, at.key.Is(value))
		}
	}
	slices.SortFunc(stored, func(a, b model.Field) int { return cmp.Compare(a.Key, b.Key) })
	for _, f := range stored {
		t = t.With(f.Key, s.foldTo(f.Value, depth-1))
	}
	return t
}

func (s *state) foldAll(terms []*model.Term) []*model.Term {
	folded := make([]*model.Term, len(terms))
	for i, t := range terms {
		folded[i] = s.fold(t)
	}
	return folded
}

// forget drops what is known of the variables that unseen code may assign through t.
func (w *walk) forget(s *state, t *model.Term) {
	variables := []*model.Term{t}
	if literal := w.literals[t.Func]; literal != nil {
		variables = nil
		for i, v := range literal.SSA.FreeVars {
			if assigned(v) {
				variables = append(variables, t.Args[i])
			}
		}
	}
	for _, v := range variables {
		if old := s.memory[slot{owner: v.Identity()}]; old != nil && constant(old) {
			s.store(v, "", model.Anything)
		}
	}
}

func assigned(v *ssa.FreeVar) bool {
	return slices.ContainsFunc(*v.Referrers(), func(ref ssa.Instruction) bool {
		_, reads := ref.(*ssa.UnOp)
		return !reads
	})
}
