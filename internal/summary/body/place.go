package body

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// A place is memory reached from a root value through fields and elements.
// Loading a pointer leads to the same place as the pointer's own address,
// which ignores aliasing and keeps each object in one piece.
type place struct {
	root ssa.Value
	path []hop
}

type hop struct {
	key   model.Key
	field *types.Var // nil for an element
}

func placeOf(v ssa.Value) place {
	var path []hop
	for {
		switch x := v.(type) {
		case *ssa.FieldAddr:
			field := fieldOf(x.X.Type(), x.Field)
			v, path = x.X, append(path, hop{keyOf(field), field})
			continue
		case *ssa.IndexAddr:
			v, path = x.X, append(path, hop{key: indexKey(x.Index)})
			continue
		case *ssa.UnOp:
			if x.Op == token.MUL && (is[*types.Pointer](x.Type()) || is[*types.Map](x.Type())) {
				v = x.X
				continue
			}
		case *ssa.Slice:
			if x.Low == nil && x.High == nil {
				v = x.X
				continue
			}
		case *ssa.ChangeType, *ssa.ChangeInterface:
			v = unconverted(x)
			continue
		case *ssa.MakeInterface:
			v = x.X
			continue
		}
		slices.Reverse(path)
		return place{v, path}
	}
}

// handleOf returns the place of an argument that a callee may update. An
// interface value, such as a library's builder, is a handle like a pointer.
func handleOf(arg ssa.Value) (place, bool) {
	if load, ok := arg.(*ssa.UnOp); ok && load.Op == token.MUL && types.IsInterface(arg.Type()) {
		return placeOf(load.X), true
	}
	_, constant := arg.(*ssa.Const)
	return placeOf(arg), !constant && (is[*types.Pointer](arg.Type()) || is[*types.Map](arg.Type()) || types.IsInterface(arg.Type()))
}

func (p place) equal(q place) bool { return p.root == q.root && slices.Equal(p.path, q.path) }

func indexKey(index ssa.Value) model.Key {
	if c, ok := index.(*ssa.Const); ok {
		if i, ok := constantTerm(c).Int(); ok {
			return model.Index(int(i))
		}
	}
	return model.Element
}

// within returns the part of t at path.
func within(t *model.Term, path []hop) *model.Term {
	for _, h := range path {
		t = t.Get(h.key)
	}
	return t
}

// replaced returns t with value stored at path.
func replaced(t *model.Term, path []hop, value *model.Term) *model.Term {
	if len(path) == 0 {
		return value
	}
	return t.With(path[0].key, replaced(t.Get(path[0].key), path[1:], value))
}
