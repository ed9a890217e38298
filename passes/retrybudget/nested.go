package retrybudget

import (
	"cmp"
	"fmt"
	"go/types"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

var nested = &rule.Rule{Name: "nested", Check: checkNested}

// A nest is the retries that all repeat one lasting failure, outermost first.
type nest []retry

func checkNested(p *rule.Pass) {
	// A count that depends on an argument is unknown, unless this package supplies the argument.
	settled := make(map[uint64]bool)
	for _, e := range retried(p) {
		if layers := candidates(e); len(layers) > 1 && !layers.open() {
			settled[layers.identity().Hash] = true
		}
	}
	// Many callers lead to one nest, and following a failure through it takes long.
	type start struct {
		frame *model.Frame
		op    *model.Term
	}
	harmless := make(map[start]bool)
	matches := summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[nest] {
		layers := candidates(e)
		if len(layers) < 2 || !layers.exceeds(p.Limits.Attempts) || !layers.firstParty(p) || layers.open() && settled[layers.identity().Hash] {
			return nil
		}
		from := start{layers[0].Frame, e.Op}
		if harmless[from] {
			return nil
		}
		n := layers.worst()
		if harmless[from] = !n.exceeds(p.Limits.Attempts); !harmless[from] && n.firstParty(p) && n.credible() {
			return &summary.Hazard[nest]{At: n[0].Frame.Site, Cause: n.identity(), Detail: n}
		}
		return nil
	})

	// The inner layers of a larger nest are the same bug.
	inner := make(map[uint64]bool)
	for _, m := range matches {
		for i := 1; i < len(m.Detail)-1; i++ {
			inner[m.Detail[i:].identity().Hash] = true
		}
	}
	slices.SortStableFunc(matches, func(a, b summary.Match[nest]) int { return b.Detail.compare(a.Detail) })
	var verdicts []verdict
	for _, m := range matches {
		if n := m.Detail; !inner[n.identity().Hash] && n.concerns(p) {
			verdicts = append(verdicts, verdict{n[0], m.Site, n.message(), func(p *rule.Pass, _ retry) *rule.Fix { return flatten(p, n) }, n.bug()})
		}
	}
	report(p, verdicts)
}

// candidates returns the retries on the path to an operation.
func candidates(e *model.Effect) (layers nest) {
	for r := range retries(e) {
		// The settings of a client that was made elsewhere are unknown, not the defaults.
		if _, known := r.attempts(); r.Class() == model.Retry && (!r.Has(model.Builtin) || known && !r.onlyOnDemand()) {
			layers = append(slices.DeleteFunc(layers, r.restartedBy), r)
		}
	}
	return layers
}

// restartedBy reports whether two loops of one function make a single stream
// of attempts: no success ends the outer one, or neither has a count.
func (r retry) restartedBy(outer retry) bool {
	uncounted := func(r retry) bool { return r.HomeMade() && r.Get(model.Attempts).IsZero() }
	return r.Frame == outer.Frame && (outer.Has(model.Supervises) || uncounted(r) && uncounted(outer))
}

// onlyOnDemand reports whether a retry repeats nothing but what the server asks it to, at the server's pace.
func (r retry) onlyOnDemand() bool {
	return !slices.ContainsFunc(model.Outages, func(o model.Outcome) bool {
		o.Exact = true
		return o.Code != http.StatusTooManyRequests && r.Retries(o) != model.No
	})
}

func (n nest) open() bool {
	return slices.ContainsFunc(n, func(r retry) bool { return r.Get(model.Attempts).Open || r.Get(model.Switches).Open })
}

// identity stands for the calls from the outermost retry to what the innermost one repeats.
func (n nest) identity() *model.Site {
	id := n[len(n)-1].identity()
	for f := n[0].Frame; f != n[len(n)-1].Frame; f = f.Next {
		id = combined(id, f.Site)
	}
	return id
}

// bug is the same for nests of the same layers with the same counts, whoever calls them.
// A library or another package's helper is a new layer at each call to it.
func (n nest) bug() string {
	var layers []string
	for _, r := range n {
		site := r.caller().Site
		if r.HomeMade() && r.Frame.Site.Package == site.Package {
			site = r.Frame.Site
		}
		attempts, _ := r.attempts()
		layers = append(layers, fmt.Sprint(site.Hash, attempts))
	}
	return strings.Join(layers, " over ")
}

// worst returns the largest part of the nest that some one failure goes through.
func (n nest) worst() (worst nest) {
	for _, o := range n.failures() {
		if part := n.repeating(o); part.compare(worst) > 0 {
			worst = part
		}
	}
	return worst
}

// failures returns the ways to fail that may reach the innermost retry: those
// of an outage, and those that the retries look for, where they can occur.
func (n nest) failures() []model.Outcome {
	last := n[len(n)-1]
	origins := slices.Clone(model.Outages)
	for _, r := range n {
		for _, o := range model.Replies(r.Get(model.Repeats).Examples()) {
			if !slices.ContainsFunc(o.Error.Causes.All(), func(c model.Cause) bool { return !last.mayMeet(c, r) }) {
				origins = append(origins, o)
			}
		}
	}
	for f := range last.Frame.All() {
		for _, o := range model.Replies(f.Fate.Examples()) {
			if o.Error.Form == model.Nil || last.effect.Op.Class() == model.OpaqueCall {
				origins = append(origins, o)
			}
		}
	}
	origins = slices.DeleteFunc(origins, isHandshake)
	for i := range origins {
		origins[i].Exact = true
	}
	failures := last.sees(origins...)
	if last.HomeMade() {
		// Code looks for an error because it occurs.
		failures = append(failures, slices.DeleteFunc(last.Get(model.Repeats).Examples(), func(o model.Outcome) bool { return o.Error.Causes == "" })...)
	}
	return failures
}

// isHandshake reports whether a reply asks for another request, as a redirect or a challenge does.
func isHandshake(o model.Outcome) bool {
	return o.Code >= http.StatusMultipleChoices && o.Code <= http.StatusProxyAuthRequired
}

// mayMeet reports whether the operation under the retry may fail with a cause
// that an outer retry looks for. One that is not known may, unless the cause
// belongs to the code further out.
func (r retry) mayMeet(c model.Cause, outer retry) bool {
	dot := strings.LastIndexByte(string(c), '.')
	if dot < 0 || catalog.IsStandard(string(c[:dot])) {
		return true
	}
	declaredIn := func(r retry) bool { return r.caller().Site.Package == string(c[:dot]) }
	return r.effect.Op.Class() == model.OpaqueCall && (declaredIn(r) || !declaredIn(outer))
}

// repeating returns the retries that repeat a failure which reaches the innermost one.
func (n nest) repeating(o model.Outcome) (worst nest) {
	r, outer := n[len(n)-1], n[:len(n)-1]
	// A layer that never gives up hands no failure on.
	if len(outer) > 0 && !r.Endless(o) {
		for _, seen := range r.effect.Reaching(outer[len(outer)-1].Layer, r.Layer, r.Leaves(o)) {
			if part := outer.repeating(seen); part.compare(worst) > 0 {
				worst = part
			}
		}
	}
	if r.Retries(o) == model.Yes && !r.keepsPace(o) && !slices.ContainsFunc(worst, r.mayShareBudget) {
		return append(slices.Clip(worst), r)
	}
	return worst
}

// keepsPace reports whether a loop never gives up, and waits between its turns.
// It would go on calling with or without the retries under it, so it multiplies nothing.
func (r retry) keepsPace(o model.Outcome) bool {
	wait, known := r.firstWait()
	return r.Limitless() && !r.Spins(o) && (!known || wait >= realWait)
}

// mayShareBudget reports whether two retries each draw on a budget, and those are not known to be two.
func (r retry) mayShareBudget(other retry) bool {
	a, b := r.Get(model.Budget), other.Get(model.Budget)
	if !r.Has(model.Budget) || !other.Has(model.Budget) || a.IsZero() || b.IsZero() {
		return false
	}
	return model.Same(a, b) || r.HomeMade() && (a.Kind != model.Object || b.Kind != model.Object)
}

// product multiplies the counts that are known, and reports whether all are.
func (n nest) product() (product int64, known bool) {
	product, known = 1, true
	for _, r := range n {
		if attempts, ok := r.attempts(); !ok {
			known = false
		} else if product <= math.MaxInt64/attempts {
			product *= attempts
		}
	}
	return product, known
}

// exceeds reports whether several layers make more attempts than limit, or may.
// One second try, over or under a count that is unknown, is not taken to.
func (n nest) exceeds(limit int64) bool {
	product, known := n.product()
	return len(n) > 1 && (product > limit || !known && (product != 2 || len(n) > 2))
}

func (n nest) firstParty(p *rule.Pass) bool {
	return slices.ContainsFunc(n, func(r retry) bool { return r.firstParty(p) })
}

// concerns reports whether this package is the place to report the nest. It is if it holds a layer.
func (n nest) concerns(p *rule.Pass) bool {
	if slices.ContainsFunc(n, func(r retry) bool { return !r.distant(p) }) {
		return true
	}
	if n.isSelfContained(p) {
		return false
	}
	// A background loop that never gives up is no busier for what is wired under it.
	if n[0].Limitless() && n[0].request() == nil {
		return false
	}
	// From further off, facts may no longer show that the nest has been reported.
	return slices.ContainsFunc(p.Pkg.Imports(), func(pkg *types.Package) bool {
		return slices.ContainsFunc(n, func(r retry) bool { return r.caller().Site.Package == pkg.Path() })
	})
}

// isSelfContained reports whether another package of the module holds every layer, and joins
// them by plain calls and func literals. It has then reported the nest.
func (n nest) isSelfContained(p *rule.Pass) bool {
	home := n[0].caller().Site
	entered := make(map[string]bool)
	for f := n[0].caller(); f != n[len(n)-1].Frame; f = f.Next {
		entered[f.Site.Function] = true
		if next := f.Next.Site.Function; p.Summary.Owns(f.Site) || f.Callee != next && !entered[next] {
			return false
		}
	}
	return p.InModule(home) && !slices.ContainsFunc(n, func(r retry) bool { return !r.HomeMade() || r.caller().Site.Package != home.Package })
}

// credible reports whether the nest is known to repeat something that an outage affects, or has a plain count.
func (n nest) credible() bool {
	_, counted := n[len(n)-1].attempts()
	op := n[0].effect.Op
	return counted || op.Class() != model.OpaqueCall || op.Has(model.Context) || isGivenFunc(op)
}

func (n nest) compare(other nest) int {
	a, _ := n.product()
	b, _ := other.product()
	return cmp.Or(cmp.Compare(len(n), len(other)), cmp.Compare(a, b))
}

func (n nest) message() string {
	var names, counts []string
	for _, r := range n {
		count := "?"
		if attempts, known := r.attempts(); known {
			count = strconv.FormatInt(attempts, 10)
		} else if r.Limitless() {
			count = "∞"
		}
		names, counts = append(names, r.name()), append(counts, count)
	}
	total := strings.Join(counts, " × ")
	if product, known := n.product(); known {
		total += " = " + strconv.FormatInt(product, 10)
	}
	return fmt.Sprintf("nested retries make %s attempts (%s), so a failing dependency gets a multiple of its load; retry in one layer only",
		total, strings.Join(names, " over "))
}
