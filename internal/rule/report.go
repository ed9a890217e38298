package rule

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/internal/summary"
)

// A Pass is what a rule sees of one package.
type Pass struct {
	*analysis.Pass
	Summary *summary.Package
	Limits  settings.Limits

	options  Options
	rule     *Rule
	findings []finding.Finding
}

// A Finding is a bug as a rule states it.
type Finding struct {
	// Pos lies in the package being analysed. It may be the position that
	// SSA gives an instruction, such as a call's parenthesis: the finding
	// covers the call, statement or expression there.
	Pos     token.Pos
	Message string      // one line: culprit, harm, remedy
	Cause   *model.Site // the code to change, when that is not at Pos
	Trace   []model.Hop
	Fix     *Fix
}

// A Fix cures a finding.
type Fix struct {
	Title  string // starts with a verb
	Unsafe bool   // picks a policy or changes a signature
	Edits  []analysis.TextEdit
}

// Report reports a finding of the running rule.
func (p *Pass) Report(f Finding) {
	p.Pass.Report(analysis.Diagnostic{Pos: f.Pos, Category: p.rule.Name, Message: f.Message})
}
