package ruletest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/resillint/resillint/internal/finding"
)

func (p *plan) testFixture(t *testing.T, folder string) {
	dir := filepath.Join(p.root, p.family.Name, folder)
	var files []string
	err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			files = append(files, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	p.fixtures = append(p.fixtures, "./"+path.Join(p.family.Name, folder, "..."))
	p.wait(t)

	for _, name := range files {
		checkWants(t, name, p.before)
		p.checkGolden(t, name)
	}
	p.checkCured(t, dir)
}

var (
	wantComment = regexp.MustCompile("(?://|/\\*) *want +([\"`].*)")
	goString    = regexp.MustCompile("`[^`]*`" + `|"(?:[^"\\]|\\.)*"`)
)

// checkWants holds the standalone driver's findings to the comments that analysistest reads.
func checkWants(t *testing.T, name string, findings []finding.Finding) {
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	messages := make(map[int][]string)
	for _, f := range findings {
		if f.Start.File == name {
			messages[f.Start.Line] = append(messages[f.Start.Line], f.Message)
		}
	}
	for i, line := range strings.Split(string(content), "\n") {
		where, unmatched := fmt.Sprintf("%s:%d", name, i+1), messages[i+1]
		for _, want := range wants(t, where, line) {
			if at := slices.IndexFunc(unmatched, want.MatchString); at >= 0 {
				unmatched = slices.Delete(unmatched, at, at+1)
			} else {
				t.Errorf("%s: no finding matches %#q", where, want)
			}
		}
		for _, message := range unmatched {
			t.Errorf("%s: unexpected finding: %s", where, message)
		}
	}
}

func wants(t *testing.T, where, line string) []*regexp.Regexp {
	comment := wantComment.FindStringSubmatch(line)
	if comment == nil {
		return nil
	}
	var patterns []*regexp.Regexp
	for _, quoted := range goString.FindAllString(comment[1], -1) {
		text, badString := strconv.Unquote(quoted)
		pattern, badPattern := regexp.Compile(text)
		if err := errors.Join(badString, badPattern); err != nil {
			t.Fatalf("%s: want %s: %v", where, quoted, err)
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}

// checkGolden compares a file's fixed form with its golden file, which only a file that fixes change has.
func (p *plan) checkGolden(t *testing.T, name string) {
	golden, fixed := name+".golden", p.fixed[name]
	want, err := os.ReadFile(golden)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	switch {
	case err != nil || bytes.Equal(fixed, want):
	case *update && fixed == nil:
		err = os.Remove(golden)
	case *update:
		err = os.WriteFile(golden, fixed, 0o666)
	case fixed == nil:
		t.Errorf("%s has a golden file, but no fix changes it", name)
	case want == nil:
		t.Errorf("%s is fixed, but has no golden file; -update writes it", name)
	default:
		t.Errorf("the fixes have changed; -update accepts them:\n%s", udiff.Unified(golden, "fixed", string(want), string(fixed)))
	}
	if err != nil {
		t.Error(err)
	}
}

// checkCured checks that the fixed code under dir type-checks, and draws only the findings that had no fix.
func (p *plan) checkCured(t *testing.T, dir string) {
	prefix := p.importPath(filepath.Join(dir, "file")) + "/"
	for _, problem := range p.broken {
		if strings.HasPrefix(problem.Package+"/", prefix) {
			t.Errorf("once fixed: %s", problem)
		}
	}
	type kind struct{ pkg, function, rule string }
	unfixed := make(map[kind]int)
	for _, f := range under(dir, p.before) {
		if f.Fix == nil {
			unfixed[kind{f.Package, f.Function, f.Rule}]++
		}
	}
	for _, f := range under(dir, p.after) {
		k := kind{f.Package, f.Function, f.Rule}
		if unfixed[k]--; unfixed[k] < 0 || f.Fix != nil {
			t.Errorf("once fixed: %s:%d, in %s: %s", f.Start.File, f.Start.Line, f.Function, f.Message)
		}
	}
}
