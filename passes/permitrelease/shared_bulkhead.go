package permitrelease

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var sharedBulkhead = &rule.Rule{Name: "shared-bulkhead", Strict: true, Check: checkSharedBulkhead}

// A heldRegion is the code under one acquire, with the dependencies that it calls.
type heldRegion struct {
	guard        model.Layer
	semaphore    string
	caller       string
	dependencies []dependency
}

type dependency struct {
	protocol model.Class
	client   string // the field or variable, if known
}

func (d dependency) differs(other dependency) bool {
	return d.protocol != other.protocol || d.client != other.client && d.client != "" && other.client != ""
}

func checkSharedBulkhead(p *rule.Pass) {
	first := map[string]*heldRegion{}
	for _, r := range heldRegions(p) {
		if len(r.dependencies) != 1 {
			continue // it limits a whole job
		}
		other, ok := first[r.semaphore]
		if !ok {
			first[r.semaphore] = r
		} else if r.dependencies[0].differs(other.dependencies[0]) {
			p.Report(rule.Finding{
				Pos: r.guard.Frame.Site.Pos,
				Message: fmt.Sprintf("%s guards calls to different dependencies (%s here, %s elsewhere), so a slow one starves the other; give each its own",
					nameOf(p, r.guard.Term), r.guard.Frame.Callee, other.guard.Frame.Callee),
				Trace: []model.Hop{{Site: other.guard.Frame.Site, Note: "the other dependency is called here"}},
			})
		}
	}
}

// heldRegions returns the package's regions that make remote calls, in source order.
func heldRegions(p *rule.Pass) []*heldRegion {
	var regions []*heldRegion
	for _, e := range p.Summary.Effects() {
		if e.Path.Shape == 0 || !e.Op.Class().Remote() {
			continue
		}
		for l := range e.Path.Layers() {
			if l.Class() != model.Permit || placeOf(l.Term) == "" || l.Frame != e.Path && l.Frame != e.Path.Next {
				continue
			}
			semaphore := placeOf(l.Term)
			i := slices.IndexFunc(regions, func(r *heldRegion) bool {
				return r.semaphore == semaphore && r.guard.Site.Is(l.Site) && r.caller == e.Path.Site.Function
			})
			if i < 0 {
				l.Frame = e.Path
				i, regions = len(regions), append(regions, &heldRegion{guard: l, semaphore: semaphore, caller: e.Path.Site.Function})
			}
			if d := (dependency{e.Op.Class(), clientOf(p, e)}); !slices.Contains(regions[i].dependencies, d) {
				regions[i].dependencies = append(regions[i].dependencies, d)
			}
		}
	}
	return regions
}

// clientOf returns the field or package variable whose method is the last call of an effect in this package, or "".
func clientOf(p *rule.Pass, e *model.Effect) string {
	site := e.Path.Site
	for f := range e.Path.All() {
		if p.Summary.Owns(f.Site) {
			site = f.Site
		}
	}
	if field, ok := operandAt(p, site.Pos).(*ast.SelectorExpr); ok {
		return field.Sel.Name
	}
	return ""
}
