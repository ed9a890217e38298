package deadlinectx

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/source"
)

// A layer is another package, or a type of this one, whose functions take no
// context. That is one decision, however many calls suffer from it.
type layer struct {
	pkg      string // import path
	receiver *types.TypeName
}

// smallestLayer is the number of faulty functions from which they draw one
// finding. Fewer are easier to act on where they are called.
const smallestLayer = 5

// report reports a finding for each layer, and for each bug outside one.
//
// A message that stands for calls counts them, since the
// pull-request gate takes a finding whose number has grown for a new one.
func (k dropKind) report(p *rule.Pass, drops []drop) {
	drops = slices.DeleteFunc(drops, func(d drop) bool { return !p.Open(d.Site.Pos) })
	var rest []drop
	for _, group := range groupBy(drops, func(d drop) layer { return layerOf(p, d) }) {
		functions := len(groupBy(group, func(d drop) string { return d.Detail.call().Site.Function }))
		if l := layerOf(p, group[0]); l != (layer{}) && functions >= smallestLayer {
			k.reportLayer(p, l, functions, group)
		} else {
			rest = append(rest, group...)
		}
	}
	for _, group := range groupBy(rest, func(d drop) bug { return identify(p, d) }) {
		k.reportBug(p, group)
	}
}

// A bug is what drops outside a layer have in common when they draw one finding.
type bug struct {
	cause    uint64
	dial     string   // a function's dials of one kind are the branches of one attempt to connect
	function ast.Node // if the drop is this package's, and its cause is not shared with other functions
}

func identify(p *rule.Pass, d drop) bug {
	switch class := d.Effect.Op.Class(); {
	case !d.Local(), d.Detail.storedRoot():
		return bug{cause: d.Cause.Hash}
	case d.Detail.source.Class() == model.NoContext && (class == model.Dial || class == model.Handshake):
		return bug{dial: calleeOf(d.Effect), function: funcAt(p, d.Site)}
	}
	return bug{cause: d.Cause.Hash, function: funcAt(p, d.Site)}
}

func (k dropKind) reportBug(p *rule.Pass, drops []drop) {
	// The finding lies at the call that is surest to get there.
	slices.SortStableFunc(drops, func(a, b drop) int { return a.Detail.conditions() - b.Detail.conditions() })
	first := drops[0]
	fault, advice := k.explain(p, first)
	finding := rule.Finding{
		Message: fault + ", so it goes on after the caller has timed out or left; " + advice,
		Cause:   first.Cause,
		Trace:   append(first.Detail.trace(), callers(drops[1:])...),
	}
	switch {
	case first.Local():
		finding.Fix = k.fix(p, drops)
		if first.Detail.storedRoot() && len(drops) > 1 {
			finding.Message += fmt.Sprintf(" (%d calls here use that context)", len(drops))
		}
	case len(drops) == 1:
		finding.Message += " (1 call here leads to it)"
	default:
		finding.Message += fmt.Sprintf(" (%d calls here lead to it)", len(drops))
	}
	p.ReportGroup(finding, nil, positions(drops))
}

func (k dropKind) reportLayer(p *rule.Pass, l layer, functions int, drops []drop) {
	first := drops[0]
	example, _ := k.explain(p, first)
	finding := rule.Finding{Trace: slices.Concat(first.Detail.trace(), faults(drops[1:]))}
	var members string
	var homes []token.Pos
	if l.receiver != nil {
		members, homes = "methods of "+l.receiver.Name(), []token.Pos{l.receiver.Pos()}
		finding.Fix = k.fix(p, drops)
	} else {
		name, _, _ := strings.Cut(first.Detail.call().Site.Function, ".")
		members, homes = "functions of package "+name, importsOf(p, l.pkg)
		// Some drivers print every hop, and the compiler lists the callers once the signatures change.
		const mostCallers = 20
		finding.Trace = append(finding.Trace, callers(drops[1:min(len(drops), 1+mostCallers)])...)
	}
	finding.Message = fmt.Sprintf("%d %s have no context to pass on, so the work on %d paths goes on after its request has timed out or left; "+
		"give them a context parameter (for one, %s)", functions, members, len(drops), example)
	p.ReportGroup(finding, homes, positions(drops))
}

// fix returns a fix that cures every cause of drops, or nil.
func (k dropKind) fix(p *rule.Pass, drops []drop) *rule.Fix {
	s := newSupplier(p)
	var titles []string
	var unsafe bool
	for _, same := range groupBy(drops, func(d drop) cure { return cureOf(p, d) }) {
		title, risky := k.repair(s, same[0])
		titles, unsafe = append(titles, title), unsafe || risky
	}
	if len(slices.Compact(titles)) > 1 {
		return s.fix("Pass the caller's context to each call", unsafe)
	}
	return s.fix(titles[0], unsafe)
}

// A cure is what the drops that one edit mends have in common.
type cure struct {
	cause uint64
	use   ast.Expr // of a stored root, which is replaced wherever it is used
}

func cureOf(p *rule.Pass, d drop) cure {
	if d.Detail.storedRoot() {
		return cure{d.Cause.Hash, rootExpr(p, d.Detail)}
	}
	return cure{cause: d.Cause.Hash}
}

// layerOf returns the zero layer for a drop that can be cured where it is, or that lies in a plain function of this package.
func layerOf(p *rule.Pass, d drop) layer {
	o := d.Detail
	site := o.call().Site
	switch {
	case o.inScope() || o.wrapperCall(p) != nil:
		return layer{}
	case !p.Summary.Owns(site):
		return layer{pkg: site.Package}
	}
	if decl := edit.Enclosing[*ast.FuncDecl](p.Pass, site.Pos); d.Local() && decl != nil && decl.Recv != nil {
		return layer{receiver: catalog.TypeName(p.TypesInfo.TypeOf(decl.Recv.List[0].Type))}
	}
	return layer{}
}

// importsOf returns where the package imports path. Unlike a call,
// an import stays while the layer is mended a function at a time.
func importsOf(p *rule.Pass, path string) (imports []token.Pos) {
	byName := func(a, b *ast.File) int { return cmp.Compare(source.Name(p.Fset, a), source.Name(p.Fset, b)) }
	for _, file := range slices.SortedFunc(slices.Values(p.Files), byName) {
		for _, spec := range file.Imports {
			if strings.Trim(spec.Path.Value, "\"`") == path {
				imports = append(imports, spec.Pos())
			}
		}
	}
	return imports
}

// faults returns a hop for each call that is not given the context.
func faults(drops []drop) (hops []model.Hop) {
	for _, same := range groupBy(drops, func(d drop) uint64 { return d.Detail.call().Site.Hash }) {
		call := same[0].Detail.call()
		hops = append(hops, model.Hop{Site: call.Site, Note: call.Site.Function + " also calls " + cmp.Or(call.Callee, "a wait") + " without its caller's context"})
	}
	return hops
}

// callers returns a hop for each place in this package that leads to one of drops.
func callers(drops []drop) (hops []model.Hop) {
	for _, same := range groupBy(drops, func(d drop) uint64 { return d.Site.Hash }) {
		d := same[0]
		hops = append(hops, model.Hop{Site: d.Site, Note: d.Site.Function + " also leads to " + d.Detail.subject(d.Site)})
	}
	return hops
}

func positions(drops []drop) []token.Pos {
	all := make([]token.Pos, len(drops))
	for i, d := range drops {
		all[i] = d.Site.Pos
	}
	return all
}

// groupBy returns the drops that share a key, in the order of each group's first.
func groupBy[K comparable](drops []drop, key func(drop) K) (groups [][]drop) {
	index := make(map[K]int)
	for _, d := range drops {
		k := key(d)
		if _, ok := index[k]; !ok {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], d)
	}
	return groups
}
