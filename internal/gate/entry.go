package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/resillint/resillint/internal/finding"
)

// An entry identifies a finding without its line or the words of its message.
// Baseline files store entries, so how each field is computed must not change.
type entry struct {
	File      string `json:"file"`
	Function  string `json:"function,omitempty"`
	Rule      string `json:"rule"`
	Code      string `json:"code"`           // what the finding covers, cut short
	Statement string `json:"statement"`      // a digest of the statement around it
	Size      uint64 `json:"size,omitempty"` // the largest number in the message

	// The cause is not stored, since a release may get better at placing it.
	cause surroundings
}

// The surroundings of a position are the function and the statement that hold it.
type surroundings struct{ function, statement string }

// sameCause reports whether nothing shows that two entries have different causes.
func sameCause(a, b entry) bool {
	return a.cause == surroundings{} || b.cause == surroundings{} ||
		a.cause.function == b.cause.function || a.cause.statement == b.cause.statement
}

// longestCode keeps the lines of a baseline readable.
const longestCode = 80

func describe(dir string, findings []finding.Finding, sources *finding.Sources) []entry {
	entries := make([]entry, len(findings))
	files := map[string]*parsed{}
	around := func(at finding.Position) surroundings {
		if files[at.File] == nil {
			files[at.File] = parse(at.File, sources)
		}
		return files[at.File].around(at)
	}
	for i, f := range findings {
		name, err := filepath.Rel(dir, f.Start.File)
		if err != nil {
			name = f.Start.File
		}
		code := sources.Code(&f)
		digest := sha256.Sum256([]byte(code + "\n" + around(f.Start).statement))
		short := []rune(code)
		entries[i] = entry{
			File:      filepath.ToSlash(name),
			Function:  f.Function,
			Rule:      f.ID(),
			Code:      string(short[:min(len(short), longestCode)]),
			Statement: hex.EncodeToString(digest[:6]),
			Size:      largestNumber(f.Message),
		}
		if f.Cause != f.Start {
			entries[i].cause = around(f.Cause)
		}
	}
	return entries
}

// number matches a number that is a word of its own, not part of a name or a duration.
var number = regexp.MustCompile(`^\(?(\d[\d,_]*)[).:;]*$`)

func largestNumber(message string) (largest uint64) {
	for word := range strings.FieldsSeq(message) {
		if match := number.FindStringSubmatch(word); match != nil {
			n, _ := strconv.ParseUint(strings.NewReplacer(",", "", "_", "").Replace(match[1]), 10, 64) // too large gives the maximum
			largest = max(largest, n)
		}
	}
	return largest
}

type parsed struct {
	text   string
	lines  *token.File
	syntax *ast.File
}

func parse(name string, sources *finding.Sources) *parsed {
	fset := token.NewFileSet()
	text := strings.Join(sources.Lines(name), "")
	syntax, _ := parser.ParseFile(fset, name, text, parser.SkipObjectResolution) // never nil, given text
	return &parsed{text, fset.File(syntax.FileStart), syntax}
}

// around returns what holds a position. Outside a function, the declaration counts as the statement.
func (p *parsed) around(at finding.Position) surroundings {
	if at.Line < 1 || at.Line > p.lines.LineCount() {
		return surroundings{}
	}
	var function, text string
	pos := p.lines.LineStart(at.Line) + token.Pos(max(at.Column-1, 0))
	ast.Inspect(p.syntax, func(n ast.Node) bool {
		if n == nil || pos < n.Pos() || n.End() <= pos {
			return false
		}
		switch n := n.(type) {
		case *ast.FuncDecl:
			function = n.Name.Name
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			text = "" // a comment between statements belongs to none
		case ast.Stmt, ast.Spec:
			text = p.text[p.lines.Offset(n.Pos()):p.lines.Offset(n.End())]
		}
		return true
	})
	return surroundings{function, finding.Normalize(text)}
}
