package rule

import (
	"go/token"
	"slices"
)

// Open reports whether a finding of the running rule at pos would be shown. A bug
// that a directive silences takes its position all the same, as with Report.
func (p *Pass) Open(pos token.Pos) bool {
	r, wanted := p.reportAt(pos)
	if wanted && p.suppressed(r) {
		p.taken[r.Pos] = true
	}
	return wanted && !p.taken[r.Pos]
}

// ReportGroup reports one finding for the bugs at members, which are Open, and keeps
// later rules from reporting them. The finding lies at the first free place among
// homes and then members. A directive at any of homes silences it.
func (p *Pass) ReportGroup(f Finding, homes, members []token.Pos) {
	silenced := slices.ContainsFunc(homes, func(pos token.Pos) bool {
		r, wanted := p.reportAt(pos)
		return wanted && p.suppressed(r)
	})
	places := slices.Concat(homes, members)
	if i := slices.IndexFunc(places, p.Open); i >= 0 && !silenced {
		f.Pos = places[i]
		p.Report(f)
	}
	for _, pos := range members {
		r, _ := p.reportAt(pos)
		p.taken[r.Pos] = true
	}
}

// reportAt returns an empty report of the running rule, and whether findings are wanted in its file.
func (p *Pass) reportAt(pos token.Pos) (r report, wanted bool) {
	r = report{rule: p.rule, file: p.fileAt(pos)}
	if _, wanted = p.wanted[r.file]; wanted {
		r.Pos, r.end = p.widen(pos)
	}
	return r, wanted
}
