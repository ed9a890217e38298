package rule

import (
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
)

// Incomplete is the category of a diagnostic that says that something was not analysed.
// It has no counterpart among an analyzer's findings.
const Incomplete = "incomplete"

func (p *Pass) diagnostic(r report) analysis.Diagnostic {
	d := analysis.Diagnostic{
		Pos:      r.Pos,
		End:      r.end,
		Category: r.rule.Name,
		Message:  r.Message,
		URL:      p.family.URL(r.rule),
	}
	if r.Fix != nil && (!r.Fix.Unsafe || p.options.Unsafe) {
		// Drivers sort the edits in place.
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: r.Fix.Title, TextEdits: slices.Clone(r.Fix.Edits)}}
	}
	if p.options.OmitRelated {
		return d
	}
	for _, hop := range r.Trace {
		related := analysis.RelatedInformation{Pos: p.locate(hop.Site), Message: hop.Note}
		if !related.Pos.IsValid() {
			related.Pos, related.Message = r.Pos, fmt.Sprintf("%s: %s", hop.Site, hop.Note)
		}
		related.End = related.Pos
		d.Related = append(d.Related, related)
	}
	return d
}

// locate returns the position of a site in the driver's file set, if it has one.
func (p *Pass) locate(site *model.Site) token.Pos {
	if site.Package == p.Pkg.Path() && p.fileAt(site.Pos) != nil {
		return site.Pos
	}
	file := p.importedFile(site)
	if file == nil || site.Line < 1 || site.Line > file.LineCount() {
		return token.NoPos
	}
	// A file that was read from export data may know lines but not columns, or only some lines.
	start := file.LineStart(site.Line)
	for _, pos := range []token.Pos{start + token.Pos(max(site.Column-1, 0)), start} {
		if int(pos) < file.Base()+file.Size() && file.Position(pos).Line == site.Line {
			return pos
		}
	}
	return token.NoPos
}

// importedFile finds the file of a site through the declarations that the driver has loaded.
func (p *Pass) importedFile(site *model.Site) *token.File {
	pkg := edit.Package(p.Pass, site.Package)
	if pkg == nil {
		return nil
	}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		positions := []token.Pos{obj.Pos()}
		if named, ok := obj.Type().(*types.Named); ok && named.Obj() == obj {
			for method := range named.Methods() {
				positions = append(positions, method.Pos())
			}
		}
		for _, pos := range positions {
			if file := p.Fset.File(pos); file != nil && filepath.Base(file.Name()) == site.File {
				return file
			}
		}
	}
	return nil
}

// reportFailures reports the functions on which the summaries broke down.
func (p *Pass) reportFailures() {
	for _, failure := range p.Summary.Failures {
		pos := failure.Site.Pos
		if p.fileAt(pos) == nil {
			pos = p.Files[0].Package
		}
		p.reportIncomplete(pos, fmt.Sprintf("%s was not analysed: %s", failure.Site.Function, failure.Note))
	}
}

func (p *Pass) reportIncomplete(pos token.Pos, cause string) {
	p.Pass.Report(analysis.Diagnostic{Pos: pos, Category: Incomplete, Message: "resillint: " + cause})
}
