package servicemap

import (
	"math"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/servicemap/outline"
)

// A callPath is an operation, with the guards and rate limits that lead to it.
type callPath struct {
	guards []*node
	leaf   *node
	ways   int
}

// pathsOf lists the distinct operations of a plan, in order, and not many more than maxCalls.
func (d *describer) pathsOf(n *node) []callPath {
	paths, ok := d.paths[n]
	if ok {
		return paths
	}
	if n.op != nil {
		return []callPath{{leaf: n, ways: 1}}
	}
	limits := make([][]*node, len(n.parts)) // the rate limits that each part passes
	for i, p := range n.parts {
		var outer []*node
		if n.guard != nil {
			outer = append(outer, n)
		}
		for _, j := range p.after {
			outer = append(outer, limits[j]...)
		}
		for _, inner := range d.pathsOf(p.node) {
			if limitsRate(inner.leaf.op) {
				limits[i] = append(limits[i], inner.leaf)
			}
			path := callPath{slices.Concat(outer, inner.guards), inner.leaf, inner.ways}
			if known := slices.IndexFunc(paths, path.equal); known >= 0 {
				paths[known].ways = min(paths[known].ways+path.ways, math.MaxInt32)
			} else if len(paths) < 4*maxCalls {
				paths = append(paths, path)
			} else {
				d.overflowing[n] = true
			}
		}
		if d.overflowing[p.node] {
			d.overflowing[n] = true
		}
	}
	d.paths[n] = paths
	return paths
}

func (p callPath) equal(q callPath) bool {
	if p.leaf.callee == q.leaf.callee && p.isBareUnknown() && q.isBareUnknown() && len(p.guards) == len(q.guards) {
		return true
	}
	return p.leaf.site.Is(q.leaf.site) && p.leaf.op.Class() == q.leaf.op.Class() &&
		slices.EqualFunc(p.guards, q.guards, func(a, b *node) bool { return a.site.Is(b.site) })
}

// isBareUnknown reports whether there is nothing to say of a call but that its callee cannot be seen.
func (p callPath) isBareUnknown() bool {
	return p.leaf.op.Class() == model.OpaqueCall && !slices.ContainsFunc(p.shown(), func(n *node) bool {
		return n.guard == nil || n.guard.Class() != outline.Loop && (n.guard.Class() != model.Goroutine || n.guard.Get(model.Throttled).IsSet())
	})
}

// shown returns the guards that a Call lists.
func (p callPath) shown() []*node {
	return slices.DeleteFunc(slices.Clone(p.guards), func(n *node) bool { return n.guard != nil && n.guard.Class() == model.Scope })
}

// deadlineOf returns the shortest timeout that is around every path that the request waits for.
func (d *describer) deadlineOf(paths []callPath) *model.Term {
	paths = slices.DeleteFunc(slices.Clone(paths), func(p callPath) bool {
		return slices.ContainsFunc(p.guards, (*node).detaches)
	})
	if len(paths) == 0 {
		return nil
	}
	var shortest *model.Term
	for _, n := range paths[0].guards {
		if n.guard == nil {
			continue
		}
		if class := n.guard.Class(); class == model.Retry || class == outline.Loop {
			break
		}
		if n.guard.Class() != model.Timeout || !n.guard.Has(model.Context) || slices.ContainsFunc(paths, func(p callPath) bool { return !slices.Contains(p.guards, n) }) {
			continue
		}
		if limit := d.reckoner.timeLimit(n.guard); shortest == nil || d.reckoner.timeLimit(shortest).cappedAt(limit) == limit {
			shortest = n.guard
		}
	}
	return shortest
}
