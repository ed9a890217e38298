package retrybudget

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/failure"
)

// A verdict is what a rule has to say of one retry.
type verdict struct {
	retry
	site    *model.Site // where this package completes the evidence
	message string
	fix     func(*rule.Pass, retry) *rule.Fix // may be nil
	bug     string                            // as in [rule.Finding]
}

// retried returns the package's effects that have to do with a retry.
func retried(p *rule.Pass) []*model.Effect {
	type shared []*model.Effect
	return rule.Shared(p, func(p *rule.Pass) (effects shared) {
		for _, e := range p.Summary.Effects() {
			if isRetried(e) {
				effects = append(effects, e)
			}
		}
		return effects
	})
}

// eachRetry reports the retries for which judge has a message.
func eachRetry(p *rule.Pass, judge func(retry) string, fix func(*rule.Pass, retry) *rule.Fix) {
	var verdicts []verdict
	for _, m := range summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[verdict] {
		for r := range retries(e) {
			if !r.firstParty(p) {
				continue
			}
			if message := judge(r); message != "" {
				return &summary.Hazard[verdict]{At: r.Frame.Site, Cause: r.identity(), Detail: verdict{retry: r, message: message, fix: fix}}
			}
		}
		return nil
	}) {
		m.Detail.site = m.Site
		verdicts = append(verdicts, m.Detail)
	}
	report(p, verdicts)
}

// report reports the first of the verdicts on each loop, which may repeat several calls.
func report(p *rule.Pass, verdicts []verdict) {
	var findings []placed
	loops := make(map[uint64]bool)
	for _, v := range verdicts {
		site := v.anchor(p, v.site)
		if v.HomeMade() && site.Is(v.Frame.Site) || v.distant(p) {
			if loops[v.Site.Hash] {
				continue
			}
			loops[v.Site.Hash] = true
		}
		f := rule.Finding{Pos: site.Pos, Message: v.message, Cause: v.caller().Site, Trace: v.effect.Path.Trace(), Bug: v.bug}
		if v.fix != nil {
			f.Fix = v.fix(p, v.retry)
		}
		findings = append(findings, placed{f, site})
	}
	reportOnce(p, findings)
}

// A placed is a finding with the site that it lies at.
type placed struct {
	rule.Finding
	site *model.Site
}

// reportOnce reports each bug once, with a few of the other calls that lead to it as related places.
func reportOnce(p *rule.Pass, findings []placed) {
	const most = 10
	calls := make(map[string][]*model.Site)
	for _, f := range findings {
		if f.Bug != "" && len(calls[f.Bug]) <= most && !slices.ContainsFunc(calls[f.Bug], f.site.Is) {
			calls[f.Bug] = append(calls[f.Bug], f.site)
		}
	}
	for _, f := range findings {
		for _, other := range calls[f.Bug] {
			if !other.Is(f.site) {
				f.Trace = append(f.Trace, model.Hop{Site: other, Note: other.Function + " also leads there"})
			}
		}
		p.Report(f.Finding)
	}
}

// distant reports whether this package holds neither the retry, nor what it
// repeats, nor the request that waits for it. Any one call that leads there will do.
func (r retry) distant(p *rule.Pass) bool {
	request := r.request()
	return !p.Summary.Owns(r.Frame.Site) && !p.Summary.Owns(r.caller().Site) && (request == nil || !p.Summary.Owns(request.Site))
}

// firstParty reports whether the user's own code sets up the retry. How a
// dependency retries its own calls is not the user's to change.
func (r retry) firstParty(p *rule.Pass) bool {
	return p.InModule(r.Frame.Site) || p.InModule(r.caller().Site)
}

// identity tells apart the uses of one retry helper.
func (r retry) identity() *model.Site {
	if r.Frame.Next == nil {
		return r.Frame.Site
	}
	return combined(r.Frame.Site, r.Frame.Next.Site)
}

// combined returns a site that stands for a at b. It serves only to tell causes apart.
func combined(a, b *model.Site) *model.Site {
	const odd = 0x9e3779b97f4a7c15
	both := *a
	both.Hash = a.Hash*odd + b.Hash
	return &both
}

// anchor returns where to report a retry. A helper that repeats whatever it is
// given is not at fault, so that is the call that gives it something to repeat.
func (r retry) anchor(p *rule.Pass, site *model.Site) *model.Site {
	if !site.Is(r.Frame.Site) {
		return site
	}
	for _, f := range slices.Backward(r.above()) {
		if f.Marks&model.Wired != 0 {
			return f.Site
		}
		_, step := p.Summary.Step(f.Site)
		if step != nil && slices.ContainsFunc(step.Effects, func(e *model.Effect) bool { return failure.MayFail(e) && !isGivenFunc(e.Op) }) {
			return f.Site
		}
	}
	return site
}

func isGivenFunc(op *model.Term) bool {
	return op.Has(model.Callee) && op.Get(model.MethodName).IsZero()
}

// above returns the frames down to the retry's own.
func (r retry) above() []*model.Frame {
	frames := slices.Collect(r.effect.Path.All())
	return frames[:slices.Index(frames, r.Frame)+1]
}
