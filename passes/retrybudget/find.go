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
	message string
	fix     func(*rule.Pass, retry) *rule.Fix // may be nil
}

// eachRetry reports the retries for which judge has a message.
func eachRetry(p *rule.Pass, judge func(retry) string, fix func(*rule.Pass, retry) *rule.Fix) {
	for _, m := range summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[verdict] {
		for r := range retries(e) {
			if message := judge(r); message != "" {
				return &summary.Hazard[verdict]{At: r.Frame.Site, Cause: r.identity(), Detail: verdict{r, message, fix}}
			}
		}
		return nil
	}) {
		report(p, m.Site, m.Detail)
	}
}

// report reports a verdict whose evidence this package completes at site.
func report(p *rule.Pass, site *model.Site, v verdict) {
	f := rule.Finding{Pos: v.anchor(p, site).Pos, Message: v.message, Cause: v.Frame.Site, Trace: v.effect.Path.Trace()}
	if v.fix != nil {
		f.Fix = v.fix(p, v.retry)
	}
	p.Report(f)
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
