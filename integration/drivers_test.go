package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/resillint/resillint/internal/testtree"
)

// golangciConfig turns on only the plugin, and turns off the defaults that hide findings.
const golangciConfig = `
-- .golangci.yml --
version: "2"
run:
  allow-parallel-runners: true
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
linters:
  default: none
  enable: [resillint]
  settings:
    custom:
      resillint:
        type: module
`

// drivers each analyse the module in a folder.
var drivers = map[string]func(t *testing.T, dir string) result{
	"standalone": func(t *testing.T, dir string) result {
		return run(t, dir, resillint(t), "./...")
	},
	"go vet": func(t *testing.T, dir string) result {
		return run(t, dir, "go", "vet", "-vettool="+resillint(t), "./...")
	},
	"golangci-lint": func(t *testing.T, dir string) result {
		return run(t, dir, golangci(t), "run", "--output.text.print-issued-lines=false", "./...")
	},
	"gopls": func(t *testing.T, dir string) result {
		const template = `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
		files := run(t, dir, "go", "list", "-f", template, "./...").wantExit(t, 0).stdout
		return run(t, dir, gopls(t), append([]string{"check"}, strings.FieldsFunc(files, func(r rune) bool { return r == '\n' })...)...)
	},
}

// findingLine matches what every driver prints. gopls adds the end of the range, and golangci-lint the pass.
var findingLine = regexp.MustCompile(`(?m)^(?:\./)?(\S.*?\.go:\d+:\d+)[-:\d]*: (?:(?:deadlinectx|decoratororder|permitrelease|retrybudget|unboundedqueue): )?(.* \[\w+/[\w-]+\]|resillint: .*)`)

// findings returns a run's findings as sorted lines of "file:line:column message [rule]".
func findings(dir string, r result) []string {
	var all []string
	for _, match := range findingLine.FindAllStringSubmatch(r.stdout+r.stderr, -1) {
		all = append(all, strings.TrimPrefix(match[1], dir+string(filepath.Separator))+" "+match[2])
	}
	slices.Sort(all)
	return all
}

// agreed returns the findings in dir, and fails the test unless every driver gives the same.
func agreed(t *testing.T, dir string) []string {
	t.Helper()
	want := findings(dir, drivers["standalone"](t, dir).wantExit(t, 1))
	for name, driver := range drivers {
		t.Run(name, func(t *testing.T) {
			r := driver(t, dir)
			if have := findings(dir, r); !slices.Equal(have, want) {
				t.Errorf("missing:\n%.4000s\nextra:\n%.4000s\nother output: %.4000s",
					without(want, have), without(have, want), findingLine.ReplaceAllString(r.String(), ""))
			}
		})
	}
	return want
}

func without(all, some []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(some, s) }), "\n")
}

// copyModule copies one of the repository's modules, so that a test can add settings to it.
func copyModule(t *testing.T, path string) string {
	t.Helper()
	dir := testtree.New(t, golangciConfig)
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(root, path))); err != nil {
		t.Fatal(err)
	}
	run(t, dir, "go", "mod", "download").wantExit(t, 0)
	return dir
}

func TestDriversAgree(t *testing.T) {
	t.Run("example", func(t *testing.T) {
		t.Logf("%d findings", len(agreed(t, copyModule(t, "examples/checkout"))))
	})
	t.Run("fixtures", func(t *testing.T) {
		dir := copyModule(t, "testdata/src")
		testtree.Write(t, dir, "-- .resillint.yaml --\nstrict: true")
		t.Logf("%d findings", len(agreed(t, dir)))
	})
}

const service = `
-- go.mod --
module example.com/service

go 1.24
-- rpc/rpc.go --
package rpc

import "context"

var Replies chan error

func Call(ctx context.Context) error {
	select {
	case err := <-Replies:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
-- api/api.go --
package api

import (
	"context"

	"example.com/service/rpc"
)

var backlog = make(chan int, 1_000_000)

func Reported(ctx context.Context) error { return rpc.Call(context.Background()) }

//resillint:ignore background it must finish
func Ignored(ctx context.Context) error { return rpc.Call(context.Background()) }

func Nolint(ctx context.Context) error {
	return rpc.Call(context.Background()) //nolint:resillint
}

func Predecessor(ctx context.Context) error {
	return rpc.Call(context.Background()) //nolint:contextcheck
}

//resillint:ignore leak it was fixed long ago
func Stale() {}
`

var ruleID = regexp.MustCompile(`\[\w+/[\w-]+\]`)

func rules(findings []string) string {
	return strings.Join(slices.Sorted(slices.Values(ruleID.FindAllString(strings.Join(findings, "\n"), -1))), " ")
}

// Every driver keeps its cache from one step to the next.
func TestSettingsAndSuppression(t *testing.T) {
	dir := testtree.New(t, service+golangciConfig)
	for _, step := range []struct{ settings, want string }{
		{"", "[deadlinectx/background] [permitrelease/directive] [unboundedqueue/huge-buffer]"},
		{"disable: [leak]\nlimits: {channel-slots: 2000000}", "[deadlinectx/background]"},
		{
			// An entry changes the facts of rpc, and so the findings in api.
			"catalog:\n  example.com/service/rpc:\n    functions:\n      Call(ctx): {}\ndisable: [leak]",
			"[deadlinectx/directive] [unboundedqueue/huge-buffer]",
		},
	} {
		testtree.Write(t, dir, "-- .resillint.yaml --\n"+step.settings)
		if have := rules(agreed(t, dir)); have != step.want {
			t.Errorf("with settings %q: have %s, want %s", step.settings, have, step.want)
		}
	}

	testtree.Write(t, dir, "-- .resillint.yaml --\ndisable:\n  - backgrund")
	for name, driver := range drivers {
		r := driver(t, dir)
		// gopls check exits 0 whatever it finds.
		if !strings.Contains(r.String(), `.resillint.yaml:2: unknown rule`) || r.code == 0 && name != "gopls" {
			t.Errorf("%s with faulty settings: %s", name, r)
		}
	}
}

func TestFixesAreSafeUnlessAsked(t *testing.T) {
	for name, fix := range map[string]func(t *testing.T, dir string, unsafe bool){
		"go fix": func(t *testing.T, dir string, unsafe bool) {
			run(t, dir, "go", "fix", "-fixtool="+resillint(t), fmt.Sprint("-unsafe=", unsafe), "./...").wantExit(t, 0)
		},
		"golangci-lint": func(t *testing.T, dir string, unsafe bool) {
			testtree.Write(t, dir, fmt.Sprintf("%s        settings: {unsafe: %t}", golangciConfig, unsafe))
			run(t, dir, golangci(t), "run", "--fix").wantExit(t, 1) // the stale directive has no fix
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testtree.New(t, service)
			fix(t, dir, false)
			if have, want := rules(findings(dir, drivers["standalone"](t, dir).wantExit(t, 1))), "[permitrelease/directive] [unboundedqueue/huge-buffer]"; have != want {
				t.Errorf("after the safe fixes: have %s, want %s", have, want)
			}
			fix(t, dir, true)
			if have, want := rules(findings(dir, drivers["standalone"](t, dir).wantExit(t, 1))), "[permitrelease/directive]"; have != want {
				t.Errorf("after the unsafe fixes: have %s, want %s", have, want)
			}
			if code := readFile(t, dir, "api/api.go"); strings.Count(code, "context.Background()") != 3 {
				t.Errorf("want the suppressed findings left alone, have:\n%s", code)
			}
		})
	}
}

func TestPluginSettings(t *testing.T) {
	dir := testtree.New(t, service+golangciConfig+"        settings: {disable: [all], enable: [huge-buffer]}")
	if have := rules(findings(dir, drivers["golangci-lint"](t, dir))); have != "[unboundedqueue/huge-buffer]" {
		t.Errorf("have %s", have)
	}
	for settings, want := range map[string]string{"{strikt: true}": "strikt", "{enable: [laek]}": "did you mean"} {
		testtree.Write(t, dir, golangciConfig+"        settings: "+settings)
		if r := drivers["golangci-lint"](t, dir); r.code < 2 || !strings.Contains(r.stderr, want) {
			t.Errorf("%s: want an error with %q, have %s", settings, want, r)
		}
	}
}
