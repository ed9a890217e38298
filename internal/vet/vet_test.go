package vet

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/resillint/resillint/internal/testtree"
)

// TestMain lets the go command use the test binary as its tool.
func TestMain(m *testing.M) {
	if Invoked(os.Args[1:]) {
		Main()
	}
	m.Run()
}

// Malformed directives are findings that need no imports, which keeps these tests quick.
const module = `
-- go.mod --
module example.com/m
go 1.24
-- app/app.go --
package app

import _ "example.com/m/lib"

var _ = 0 //resillint:ignore retrybudget
-- lib/lib.go --
package lib

var _ = 0 //resillint:ignore retrybudget
-- other/other.go --
package other
-- other/other_test.go --
package other

var _ = 0 //resillint:ignore retrybudget
-- other/external_test.go --
package other_test

var _ = 0 //resillint:ignore retrybudget
`

func goVet(t *testing.T, dir string, args ...string) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"vet", "-vettool=" + self}, args...)...)
	cmd.Dir = dir
	out, _ := cmd.CombinedOutput() // findings exit 1
	return string(out)
}

var findingLine = regexp.MustCompile(`(\w+\.go):\d+:\d+: `)

func wantFindings(t *testing.T, out string, want ...string) {
	t.Helper()
	var have []string
	for _, match := range findingLine.FindAllStringSubmatch(out, -1) {
		have = append(have, match[1])
	}
	if slices.Sort(have); !slices.Equal(have, want) {
		t.Errorf("want findings in %q, have:\n%s", want, out)
	}
}

func TestCacheLosesNoFindings(t *testing.T) {
	dir := testtree.New(t, module)
	for range 2 {
		wantFindings(t, goVet(t, dir, "./app"), "app.go")
		wantFindings(t, goVet(t, dir, "./..."), "app.go", "lib.go")
		wantFindings(t, goVet(t, dir, "./lib"), "lib.go")
	}
}

func TestRepeatedRunIsCached(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("results are never reused on Windows")
	}
	dir := testtree.New(t, module)
	for _, wantRun := range []bool{true, false} {
		if out := goVet(t, dir, "-x", "./..."); strings.Contains(out, "vet.cfg") != wantRun {
			t.Errorf("want the tool to run: %t, have:\n%s", wantRun, out)
		}
	}
}

func TestSettingsAreNeverStale(t *testing.T) {
	dir := testtree.New(t, module)
	wantFindings(t, goVet(t, dir, "./..."), "app.go", "lib.go")
	testtree.Write(t, dir, "-- .resillint.yaml --\nexclude: [lib]")
	wantFindings(t, goVet(t, dir, "./..."), "app.go")
	testtree.Write(t, dir, "-- .resillint.yaml --\n\ndisable: [retrybuget]")
	if out := goVet(t, dir, "./..."); strings.Count(out, `.resillint.yaml:2: unknown rule "retrybuget"`) != 1 {
		t.Errorf("want the error once, have:\n%s", out)
	}
}

func TestFlags(t *testing.T) {
	dir := testtree.New(t, module)
	wantFindings(t, goVet(t, dir, "-test", "-strict", "-deadlinectx=false", "./other"), "external_test.go", "other_test.go")
	if out := goVet(t, dir, "-enable", "retrybuget", "./other"); !strings.Contains(out, `did you mean "retrybudget"`) {
		t.Errorf("want the nearest name, have:\n%s", out)
	}
}

func TestTestFilesAreLeftOut(t *testing.T) {
	dir := testtree.New(t, module+`
-- lib/export_test.go --
package lib

const Exposed = 1
-- lib/external_test.go --
package lib_test

import (
	_ "example.com/m/app"
	"example.com/m/lib"
)

var _ = lib.Exposed
`)
	for range 2 { // the second from the go command's cache
		out := goVet(t, dir, "./...")
		if wantFindings(t, out, "app.go", "lib.go"); strings.Contains(out, "resillint: ") {
			t.Errorf("want no error, have:\n%s", out)
		}
	}
}
