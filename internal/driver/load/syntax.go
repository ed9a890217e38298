package load

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/driver/outline"
	"github.com/resillint/resillint/internal/heap"
)

// Syntax is a package checked whole. If there are Errors, the ill-typed
// functions have lost their bodies and the ill-typed variables their
// values, so that the rest can be analysed.
type Syntax struct {
	Files  []*ast.File
	Types  *types.Package
	Info   *types.Info
	Errors []Error
}

// heapPerSourceByte is what analysing a very large package comes to, with the types and facts of its imports.
const heapPerSourceByte = 125

// Syntax parses and type-checks p. The Loader keeps nothing of the result.
func (l *Loader) Syntax(p *golist.Package) *Syntax {
	s := &Syntax{Types: types.NewPackage(p.Path(), p.Name)}
	faults := l.parse(p, s)
	parsed := len(s.Errors) == 0

	var (
		paths []string
		size  int
	)
	for _, f := range s.Files {
		size += int(f.FileEnd - f.FileStart)
		for _, spec := range f.Imports {
			if name, path := outline.ImportName(spec, p.ImportName); name != "_" {
				paths = append(paths, path)
			}
		}
	}
	heap.Expect(uint64(size) * heapPerSourceByte)
	flawed := l.preload(p, paths)

	conf := l.config(p, func(err types.Error) {
		if !err.Soft {
			faults = append(faults, err.Pos)
		}
		switch {
		case !parsed: // probably a consequence
		case strings.HasPrefix(err.Msg, "\t"): // the other place that the previous error involves
		default:
			s.Errors = append(s.Errors, Error{l.Fset.Position(err.Pos), err.Msg})
		}
	})
	s.Info = newInfo(size)
	conf.Importer = blankImporter{importer{l, p}, paths}
	_ = types.NewChecker(conf, l.Fset, s.Types, s.Info).Files(s.Files)

	if flawed || len(s.Errors) > 0 {
		for _, name := range s.dropIllTyped(faults) {
			s.Errors = append(s.Errors, l.skipped(name.Name, name.Pos(), illTyped))
		}
	}
	return s
}

// parse fills in s.Files, and returns the positions of syntax errors.
func (l *Loader) parse(p *golist.Package, s *Syntax) (faults []token.Pos) {
	names, err := l.packages[p].goFiles()
	if err != nil {
		s.Errors = append(s.Errors, Error{Message: err.Error()})
	}
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	for _, name := range names {
		src, err := l.readFile(p, name, buf)
		if err != nil {
			s.Errors = append(s.Errors, Error{Message: err.Error()})
			continue
		}
		f, err := parser.ParseFile(l.Fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			s.Errors = append(s.Errors, Error{list[0].Pos, list[0].Msg})
			for _, e := range list {
				faults = append(faults, f.FileStart+token.Pos(e.Pos.Offset))
			}
		}
		if f.Package.IsValid() {
			s.Files = append(s.Files, f)
		}
	}
	return faults
}

// A blankImporter does not read a package that is imported only for its side effects.
type blankImporter struct {
	importer
	named []string // the paths imported under a name
}

func (i blankImporter) Import(path string) (*types.Package, error) {
	q := i.from.Import(path)
	if q == nil || q.Name == "" || path == "unsafe" || slices.Contains(i.named, path) {
		return i.importer.Import(path)
	}
	empty := types.NewPackage(q.Path(), q.Name)
	empty.MarkComplete()
	return empty, nil
}
