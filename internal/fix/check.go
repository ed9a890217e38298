package fix

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
)

// try applies a batch on top of the plan. It returns the contents and their
// analysis, or the damage that the batch does.
func (s *session) try(ctx context.Context, batch []finding.Finding) (fixed map[string][]byte, result *driver.Result, damage []driver.Problem, err error) {
	fixed = maps.Clone(s.plan.Fixed)
	fixes := map[string][]*finding.Fix{}
	packages := map[string]string{}
	for _, f := range batch {
		for _, edit := range f.Fix.Edits {
			if !slices.Contains(fixes[edit.File], f.Fix) {
				fixes[edit.File], packages[edit.File] = append(fixes[edit.File], f.Fix), f.Package
			}
		}
	}
	names := slices.Sorted(maps.Keys(fixes))
	blame := func(name string, err error) {
		damage = append(damage, driver.Problem{Position: finding.Position{Package: packages[name]}, Message: err.Error()})
	}
	for _, name := range names {
		if fixed[name], err = Rewrite(name, s.content(name), fixes[name]); err != nil {
			blame(name, err)
		}
	}
	if len(damage) > 0 {
		return nil, nil, damage, nil
	}

	checked, err := s.typeCheck(ctx, names, fixed)
	if err != nil {
		return nil, nil, nil, err
	}
	if len(checked.Problems) > 0 {
		before, err := s.typeCheck(ctx, names, s.plan.Fixed)
		if err != nil {
			return nil, nil, nil, err
		}
		damage = newProblems(before, checked)
	}
	for _, name := range names {
		if err := checkExcluded(name, s.content(name), fixed[name], checked); err != nil {
			blame(name, err)
		}
	}
	if len(damage) > 0 {
		return nil, nil, damage, nil
	}

	cfg := s.Config
	cfg.Overlay = fixed
	if result, err = s.Run(ctx, cfg); err != nil {
		return nil, nil, nil, err
	}
	return fixed, result, newProblems(s.plan.Left, result), nil
}

// content returns a file that a fix may edit, as the plan has it.
func (s *session) content(name string) []byte {
	if content, ok := s.plan.Fixed[name]; ok {
		return content
	}
	return s.files.contents[name]
}

// typeCheck checks the packages of some files together with their tests,
// which a fix can break even when they are not analysed.
func (s *session) typeCheck(ctx context.Context, names []string, overlay map[string][]byte) (*driver.Result, error) {
	cfg := s.Config
	cfg.Analyzers, cfg.Tests, cfg.Overlay = nil, true, overlay
	if !slices.ContainsFunc(cfg.Patterns, func(p string) bool { return strings.HasSuffix(p, ".go") }) {
		cfg.Patterns = nil
		for _, name := range names {
			cfg.Patterns = append(cfg.Patterns, filepath.Dir(name))
		}
	}
	return s.Run(ctx, cfg)
}

// newProblems returns the problems that after has and before has not.
func newProblems(before, after *driver.Result) []driver.Problem {
	type key struct{ pkg, file, message string }
	old := map[key]int{}
	for _, p := range before.Problems {
		old[key{p.Package, p.File, p.Message}]++
	}
	var added []driver.Problem
	for _, p := range after.Problems {
		k := key{p.Package, p.File, p.Message}
		if old[k]--; old[k] < 0 {
			p.Message = "the result does not compile: " + p.Message
			added = append(added, p)
		}
	}
	return added
}

// checkExcluded returns an error if a change to a file may break a neighbour
// that was not type-checked, such as one for another platform.
func checkExcluded(name string, before, after []byte, checked *driver.Result) error {
	old, changed := declarations(before), map[string]bool{}
	for decl := range declarations(after) {
		if !old[decl] {
			changed[decl.name] = true
		}
	}
	if len(changed) == 0 {
		return nil
	}
	entries, err := os.ReadDir(filepath.Dir(name))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		other := filepath.Join(filepath.Dir(name), entry.Name())
		if _, ok := checked.Files[other]; ok || filepath.Ext(other) != ".go" {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), other, nil, parser.SkipObjectResolution)
		if err != nil {
			continue // it is broken already
		}
		for n := range ast.Preorder(file) {
			if id, ok := n.(*ast.Ident); ok && changed[id.Name] {
				return fmt.Errorf("%s uses the name %s, and is not part of this build", entry.Name(), id.Name)
			}
		}
	}
	return nil
}

// A declaration is what other files can see of a package-level name.
type declaration struct{ name, signature string }

func declarations(content []byte) map[declaration]bool {
	decls := map[declaration]bool{}
	file, err := parser.ParseFile(token.NewFileSet(), "", content, parser.SkipObjectResolution)
	if err != nil {
		return decls
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			decls[declaration{n.Name.Name, fieldTypes(n.Type.Params) + "->" + fieldTypes(n.Type.Results)}] = true
		case *ast.TypeSpec:
			decls[declaration{name: n.Name.Name}] = true
		case *ast.ValueSpec:
			for _, id := range n.Names {
				decls[declaration{name: id.Name}] = true
			}
		default:
			return true
		}
		return false
	})
	return decls
}

func fieldTypes(fields *ast.FieldList) string {
	var b strings.Builder
	if fields != nil {
		for _, field := range fields.List {
			b.WriteString(strings.Repeat(types.ExprString(field.Type)+",", max(len(field.Names), 1)))
		}
	}
	return b.String()
}
