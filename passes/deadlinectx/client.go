package deadlinectx

import (
	"fmt"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// clientOf identifies the HTTP client whose timeout would cure an orphan, or returns "".
// A library's default client has no one place to change, so each call that picks it stands alone.
func clientOf(p *rule.Pass, o *orphan) string {
	if o.Op.Class() != model.HTTP {
		return ""
	}
	for l := range o.Path.Layers() {
		if l.Class() == model.Timeout && !l.Has(model.Context) {
			return clientAt(p, l.Frame.Site)
		}
	}
	return ""
}

// clientAt knows a client by where it is made, by the field that holds it, or else by the call that sends with it.
func clientAt(p *rule.Pass, send *model.Site) string {
	f, step := p.Summary.Step(send)
	if step == nil || step.Call() == nil || len(step.Call().Args) == 0 {
		return fmt.Sprint(send.Hash)
	}
	client := step.Call().Args[0]
	if p.Summary.Bodies().Catalog.Role(client.Type()) != catalog.Client || remedy.IsLibraryVariable(p, client) {
		return fmt.Sprint(send.Hash)
	}
	if made := f.Term(client, step.Instr).Site; made != nil {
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
	return fmt.Sprint(send.Hash)
}
