package deadlinectx

import (
	"fmt"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// sendOf returns where an orphan is handed to its HTTP client, or else where it is performed.
func sendOf(o *orphan) *model.Site {
	for l := range o.Path.Layers() {
		if o.Op.Class() == model.HTTP && l.Class() == model.Timeout && !l.Has(model.Context) {
			return l.Frame.Site
		}
	}
	return o.Leaf().Site
}

func isClient(p *rule.Pass, v ssa.Value) bool {
	return p.Summary.Bodies().Catalog.Role(v.Type()) == catalog.Client
}

// clientOf identifies the HTTP client whose timeout would cure an orphan. A library's
// default client has no one place to change, so each call that picks it stands alone.
func clientOf(p *rule.Pass, o *orphan) string {
	send := sendOf(o)
	f, step := p.Summary.Step(send)
	if step == nil && strings.Count(send.Function, ".") == 2 {
		// The methods of another package's type are taken to share one.
		return send.Package + send.Function[:strings.LastIndex(send.Function, ".")]
	}
	if step != nil && step.Call() != nil && len(step.Call().Args) > 0 {
		if client := step.Call().Args[0]; isClient(p, client) && !remedy.IsLibraryVariable(p, client) {
			return nameClient(f, client, step.Instr)
		}
	}
	return fmt.Sprint(send.Hash)
}

// nameClient knows a client by where it is made, or by the field or variable that holds it.
func nameClient(f *body.Function, client ssa.Value, at ssa.Instruction) string {
	if made := f.Term(client, at).Site; made != nil {
		return fmt.Sprint(made.Hash)
	}
	if load, ok := client.(*ssa.UnOp); ok {
		client = load.X
	}
	switch holder := client.(type) {
	case *ssa.FieldAddr:
		return fmt.Sprint(body.Deref(holder.X.Type()), holder.Field)
	case *ssa.Global:
		return holder.String()
	}
	return f.SSA.String() + " " + client.Name()
}
