package output

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"codeberg.org/chavacava/garif"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/rule"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	homePage    = "https://github.com/resillint/resillint"
	sourceRoot  = "%SRCROOT%"
)

// A sarifRun always has results. In SARIF an empty list means that the code
// is clean, and a missing one that the tool failed.
type sarifRun struct {
	garif.Run
	Results []*garif.Result `json:"results"`
}

// SARIF writes a SARIF 2.1.0 log. It describes each rule that has findings
// by its page.
func (r *Report) SARIF(w io.Writer, version string, page func(id string) (*rule.Page, error)) error {
	tool := &garif.ToolComponent{Name: "resillint", Version: version, InformationUri: homePage}
	run := sarifRun{Results: []*garif.Result{}, Run: garif.Run{
		Tool:        &garif.Tool{Driver: tool},
		ColumnKind:  "unicodeCodePoints",
		Invocations: []*garif.Invocation{r.invocation()},
	}}
	copies := map[string]int{}
	for _, f := range r.Findings {
		if !slices.ContainsFunc(tool.Rules, func(d *garif.ReportingDescriptor) bool { return d.Id == f.ID() }) {
			p, err := page(f.ID())
			if err != nil {
				return err
			}
			tool.Rules = append(tool.Rules, descriptor(p))
		}
		// A fingerprint leaves out what an unrelated edit or a new release
		// may change: the line and the message.
		identity := fmt.Sprintf("%q", []string{f.ID(), r.artifact(f.Start.File).Uri, f.Function, r.Sources.Code(&f)})
		copies[identity]++
		sum := sha256.Sum256([]byte(identity))
		result := r.result(&f)
		result.PartialFingerprints = map[string]string{"resillint/v1": fmt.Sprintf("%x:%d", sum[:16], copies[identity])}
		run.Results = append(run.Results, result)
	}
	enc := json.NewEncoder(w)
	enc.SetIndent("", "\t")
	return enc.Encode(struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}{sarifSchema, "2.1.0", []sarifRun{run}})
}

func descriptor(p *rule.Page) *garif.ReportingDescriptor {
	summary := &garif.MultiformatMessageString{Text: p.Summary}
	return &garif.ReportingDescriptor{
		Id:               p.ID,
		ShortDescription: summary,
		FullDescription:  summary,
		Help:             &garif.MultiformatMessageString{Text: p.Markdown, Markdown: p.Markdown},
		HelpUri:          p.URL,
	}
}

func (r *Report) invocation() *garif.Invocation {
	inv := &garif.Invocation{ExecutionSuccessful: len(r.Problems) == 0}
	for _, p := range r.Problems {
		note := &garif.Notification{Level: "error", Message: sarifMessage(p.String())}
		if p.File != "" {
			note.Message, note.Locations = sarifMessage(p.Message), []*garif.Location{r.location(p.Position, p.Position)}
		}
		inv.ToolExecutionNotifications = append(inv.ToolExecutionNotifications, note)
	}
	return inv
}

func (r *Report) result(f *finding.Finding) *garif.Result {
	result := &garif.Result{
		RuleId:    f.ID(),
		Level:     garif.ResultLevel_Warning,
		Message:   sarifMessage(f.BareMessage()),
		Locations: []*garif.Location{r.location(f.Start, f.End)},
	}
	if len(f.Trace) > 0 {
		flow := &garif.ThreadFlow{}
		for _, step := range f.Trace {
			at := r.location(step.Position, step.Position)
			at.Message = sarifMessage(step.Note)
			flow.Locations = append(flow.Locations, &garif.ThreadFlowLocation{Location: at})
		}
		result.CodeFlows = []*garif.CodeFlow{{ThreadFlows: []*garif.ThreadFlow{flow}}}
	}
	if fix := r.fix(f); fix != nil {
		result.Fixes = []*garif.Fix{r.sarifFix(fix)}
	}
	return result
}

func (r *Report) sarifFix(fix *finding.Fix) *garif.Fix {
	out := &garif.Fix{Description: sarifMessage(fix.Title)}
	changes := map[string]*garif.ArtifactChange{}
	for _, edit := range fix.Edits {
		if changes[edit.File] == nil {
			changes[edit.File] = &garif.ArtifactChange{ArtifactLocation: r.artifact(edit.File)}
			out.ArtifactChanges = append(out.ArtifactChanges, changes[edit.File])
		}
		change := changes[edit.File]
		change.Replacements = append(change.Replacements, &garif.Replacement{
			DeletedRegion:   r.region(r.Sources.Position(edit.File, edit.Start), r.Sources.Position(edit.File, edit.End)),
			InsertedContent: &garif.ArtifactContent{Text: edit.Text},
		})
	}
	return out
}

// Brackets in a SARIF message make a link, and braces a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) *garif.Message {
	return &garif.Message{Text: sarifEscapes.Replace(text)}
}

func (r *Report) location(start, end finding.Position) *garif.Location {
	at := &garif.PhysicalLocation{ArtifactLocation: r.artifact(start.File)}
	if start.Line > 0 {
		at.Region = r.region(start, end)
		if start == end { // a point stands for the rest of its line
			at.Region.EndLine, at.Region.EndColumn = 0, 0
		}
	}
	return &garif.Location{PhysicalLocation: at}
}

func (r *Report) region(start, end finding.Position) *garif.Region {
	return &garif.Region{StartLine: start.Line, StartColumn: r.column(start), EndLine: end.Line, EndColumn: r.column(end)}
}

func (r *Report) artifact(file string) *garif.ArtifactLocation {
	name := Relative(r.Root, file)
	uri := &url.URL{Path: filepath.ToSlash(name)}
	if !filepath.IsAbs(name) {
		return &garif.ArtifactLocation{Uri: uri.String(), UriBaseId: sourceRoot}
	}
	uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	return &garif.ArtifactLocation{Uri: uri.String()}
}
