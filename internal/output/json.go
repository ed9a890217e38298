package output

import (
	"encoding/json"
	"io"
)

// The shape of go vet -json, whose own types are internal to x/tools.
type (
	vetDiagnostic struct {
		Category string `json:"category"`
		vetRemark
		Fixes   []vetFix    `json:"suggested_fixes,omitempty"`
		Related []vetRemark `json:"related,omitempty"`
	}
	vetRemark struct {
		Posn    string `json:"posn"`
		End     string `json:"end"`
		Message string `json:"message"`
	}
	vetFix struct {
		Message string    `json:"message"`
		Edits   []vetEdit `json:"edits"`
	}
	vetEdit struct {
		File  string `json:"filename"`
		Start int    `json:"start"`
		End   int    `json:"end"`
		Text  string `json:"new"`
	}
)

// JSON writes findings by package and pass, as go vet -json does.
func (r *Report) JSON(w io.Writer) error {
	tree := map[string]map[string][]vetDiagnostic{}
	for _, f := range r.Findings {
		d := vetDiagnostic{Category: f.Rule, vetRemark: vetRemark{Place("", f.Start), Place("", f.End), f.Message}}
		if fix := r.fix(&f); fix != nil {
			d.Fixes = []vetFix{{Message: fix.Title}}
			for _, edit := range fix.Edits {
				d.Fixes[0].Edits = append(d.Fixes[0].Edits, vetEdit(edit))
			}
		}
		for _, step := range f.Trace {
			at := Place("", step.Position)
			d.Related = append(d.Related, vetRemark{at, at, step.Note})
		}
		if tree[f.Package] == nil {
			tree[f.Package] = map[string][]vetDiagnostic{}
		}
		tree[f.Package][f.Pass] = append(tree[f.Package][f.Pass], d)
	}
	enc := json.NewEncoder(w)
	enc.SetIndent("", "\t")
	return enc.Encode(tree)
}
