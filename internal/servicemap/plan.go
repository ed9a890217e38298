package servicemap

import "github.com/resillint/resillint/internal/model"

// A node is part of the plan of a request: an operation, or else a list of
// nodes, under a guard if there is one. Calls with equal arguments share nodes.
type node struct {
	op     *model.Term
	callee string
	site   *model.Site // of the operation or guard

	guard  *model.Term
	joined bool // the guard is a goroutine that the request waits for
	parts  []part

	joins    bool        // the node waits for the goroutines before it
	function *model.Site // the function whose body it is, or nil
}

// A part runs after some earlier parts of its list, and instead of the others.
type part struct {
	*node
	after []int
}

// either returns a node for running one of nodes, which may be nil.
func either(nodes ...*node) *node {
	n := new(node)
	for _, alt := range nodes {
		if alt != nil {
			n.parts = append(n.parts, part{node: alt})
		}
	}
	return n.simplified()
}

// sequence returns a node for running all of nodes in turn.
func sequence(nodes ...*node) *node {
	n := new(node)
	for _, next := range nodes {
		if next != nil {
			p := part{node: next}
			for i := range n.parts {
				p.after = append(p.after, i)
			}
			n.parts = append(n.parts, p)
		}
	}
	return n.simplified()
}

// detaches reports whether n starts a goroutine that the request does not wait for.
func (n *node) detaches() bool {
	return n.guard != nil && n.guard.Class() == model.Goroutine && !n.joined
}

func (n *node) simplified() *node {
	switch len(n.parts) {
	case 0:
		return nil
	case 1:
		return n.parts[0].node
	}
	return n
}

// unseen returns a node for a call that cannot be followed.
func unseen(callee string, site *model.Site, ctx *model.Term) *node {
	return &node{op: model.New(model.OpaqueCall, site, model.Context.Is(ctx)), callee: callee, site: site}
}
