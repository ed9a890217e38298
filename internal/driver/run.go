package driver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/summary"
)

func (p Problem) String() string {
	if p.File == "" {
		return fmt.Sprintf("%s: %s", p.Package, p.Message)
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

type importerFunc func(string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

type factKey struct {
	obj types.Object
	typ reflect.Type
}

func run(ctx context.Context, cfg Config) (*Result, error) {
	listed, err := golist.List(ctx, golist.Query{Dir: cfg.Dir, Patterns: cfg.Patterns, Tags: cfg.Tags, Tests: cfg.Tests, Overlay: cfg.Overlay})
	if err != nil {
		return nil, err
	}
	res := &Result{Files: map[string][sha256.Size]byte{}}
	fset := token.NewFileSet()
	checked := map[string]*types.Package{"unsafe": types.Unsafe}
	dirs := map[string]string{}
	facts := map[factKey]analysis.Fact{}
	for i, p := range listed {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if cfg.Progress != nil {
			cfg.Progress(i, len(listed))
		}
		if p.ID == "unsafe" || strings.HasSuffix(p.ID, ".test") {
			continue
		}
		dirs[p.Path()] = p.Dir
		broken := false
		problem := func(message string) {
			broken = true
			res.Problems = append(res.Problems, Problem{finding.Position{Package: p.Path()}, message})
		}
		if p.Error != nil {
			problem(p.Error.Err)
			continue
		}
		own := !p.DepOnly || p.Module != nil && p.Module.Version == ""
		var files []*ast.File
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
			name = filepath.Join(p.Dir, name)
			src, ok := cfg.Overlay[name]
			if !ok {
				if src, err = os.ReadFile(name); err != nil {
					problem(err.Error())
					continue
				}
			}
			mode := parser.SkipObjectResolution
			if own {
				mode |= parser.ParseComments
				res.Files[name] = sha256.Sum256(src)
			}
			f, err := parser.ParseFile(fset, name, src, mode)
			if err != nil {
				problem(err.Error())
			}
			files = append(files, f)
		}
		module := new(analysis.Module)
		conf := types.Config{
			IgnoreFuncBodies: !own,
			FakeImportC:      true,
			Sizes:            types.SizesFor("gc", runtime.GOARCH),
			Importer: importerFunc(func(path string) (*types.Package, error) {
				if pkg := checked[cmp.Or(p.ImportMap[path], path)]; pkg != nil {
					return pkg, nil
				}
				return nil, fmt.Errorf("it did not load")
			}),
			Error: func(err error) {
				if own {
					problem(err.Error())
				}
			},
		}
		if m := p.Module; m != nil {
			module = &analysis.Module{Path: m.Path, Version: m.Version, GoVersion: m.GoVersion}
			conf.GoVersion = "go" + cmp.Or(m.GoVersion, "1.16")
		}
		var info *types.Info
		if own {
			info = &types.Info{
				Types:        map[ast.Expr]types.TypeAndValue{},
				Instances:    map[*ast.Ident]types.Instance{},
				Defs:         map[*ast.Ident]types.Object{},
				Uses:         map[*ast.Ident]types.Object{},
				Implicits:    map[ast.Node]types.Object{},
				Selections:   map[*ast.SelectorExpr]*types.Selection{},
				Scopes:       map[ast.Node]*types.Scope{},
				FileVersions: map[*ast.File]string{},
			}
		}
		pkg, _ := conf.Check(p.Path(), fset, files, info)
		checked[p.ID] = pkg
		if !own || broken {
			continue
		}
		results := map[*analysis.Analyzer]any{}
		var exec func(a *analysis.Analyzer)
		exec = func(a *analysis.Analyzer) {
			if _, ok := results[a]; ok {
				return
			}
			for _, r := range a.Requires {
				exec(r)
			}
			if broken {
				return
			}
			defer func() {
				if r := recover(); r != nil {
					buf := make([]byte, 4096)
					problem(fmt.Sprintf("%s: %v\n%s", a.Name, r, buf[:runtime.Stack(buf, false)]))
				}
			}()
			out, err := a.Run(&analysis.Pass{
				Analyzer: a, Fset: fset, Files: files, Pkg: pkg, TypesInfo: info, TypesSizes: conf.Sizes,
				Module: module, ResultOf: results,
				Report: func(analysis.Diagnostic) {},
				ReadFile: func(name string) ([]byte, error) {
					if src, ok := cfg.Overlay[name]; ok {
						return src, nil
					}
					return os.ReadFile(name)
				},
				ExportObjectFact: func(obj types.Object, f analysis.Fact) { facts[factKey{obj, reflect.TypeOf(f)}] = f },
				ImportObjectFact: func(obj types.Object, ptr analysis.Fact) bool {
					f, ok := facts[factKey{obj, reflect.TypeOf(ptr)}]
					if ok {
						reflect.ValueOf(ptr).Elem().Set(reflect.ValueOf(f).Elem())
					}
					return ok
				},
			})
			if err != nil {
				problem(err.Error())
			}
			results[a] = out
			if found, ok := out.([]finding.Finding); ok {
				res.Findings = append(res.Findings, found...)
			}
		}
		exec(summary.Analyzer)
		if !p.DepOnly {
			for _, a := range cfg.Analyzers {
				exec(a)
			}
		}
		if s, ok := results[summary.Analyzer].(*summary.Package); ok {
			for _, f := range s.Failures {
				problem(f.Site.Function + ": " + f.Note)
			}
		}
	}
	complete := func(p *finding.Position) {
		if p.File != "" && !filepath.IsAbs(p.File) {
			p.File = filepath.Join(dirs[p.Package], p.File)
		}
	}
	for i := range res.Findings {
		f := &res.Findings[i]
		complete(&f.Cause)
		for j := range f.Trace {
			complete(&f.Trace[j].Position)
		}
	}
	compare := func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.Start.File, b.Start.File), a.Start.Line-b.Start.Line, a.Start.Column-b.Start.Column, cmp.Compare(a.ID(), b.ID()))
	}
	slices.SortStableFunc(res.Findings, compare)
	res.Findings = slices.CompactFunc(res.Findings, func(a, b finding.Finding) bool { return compare(a, b) == 0 })
	return res, nil
}
