package failure

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
)

// SameCall reports whether two calls ask the same of the same callee, under
// whatever contexts. What makes one fail makes the other fail too.
func SameCall(a, b *ssa.Call) bool {
	return a.Call.Method == b.Call.Method && Alike(a.Call.Value, b.Call.Value) &&
		slices.EqualFunc(a.Call.Args, b.Call.Args, func(x, y ssa.Value) bool {
			return Alike(x, y) || catalog.IsContext(x.Type())
		})
}

// Alike reports whether two values are written the same way.
func Alike(a, b ssa.Value) bool {
	switch a := a.(type) {
	case *ssa.Const:
		b, ok := b.(*ssa.Const)
		return ok && a.String() == b.String()
	case *ssa.UnOp:
		b, ok := b.(*ssa.UnOp)
		return ok && (a == b || a.Op == b.Op && a.Op != token.ARROW && Alike(a.X, b.X))
	case *ssa.BinOp:
		b, ok := b.(*ssa.BinOp)
		return ok && (a == b || a.Op == b.Op && Alike(a.X, b.X) && Alike(a.Y, b.Y))
	case *ssa.FieldAddr:
		b, ok := b.(*ssa.FieldAddr)
		return ok && a.Field == b.Field && Alike(a.X, b.X)
	case *ssa.Field:
		b, ok := b.(*ssa.Field)
		return ok && a.Field == b.Field && Alike(a.X, b.X)
	case *ssa.MakeInterface:
		b, ok := b.(*ssa.MakeInterface)
		return ok && Alike(a.X, b.X)
	}
	return a == b
}
