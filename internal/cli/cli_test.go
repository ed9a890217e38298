package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/model"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"resillint": func() { os.Exit(Main()) }})
}

// TestScripts runs the command on the small modules in testdata.
func TestScripts(t *testing.T) {
	goCache, err := exec.CommandContext(t.Context(), "go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	action := actionScript(t)
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
			env.Setenv("GOPROXY", "off")
			env.Setenv("RESILLINT_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("ACTION_SCRIPT", action)
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
			}
			return nil
		},
	})
}

// exits is the script command "exits CODE PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// actionScript returns the script with which the GitHub Action runs the
// command, having checked that no script has an input pasted into it.
func actionScript(t *testing.T) (script string) {
	data, err := os.ReadFile("../../action.yml")
	if err != nil {
		t.Fatal(err)
	}
	var action struct {
		Runs struct {
			Steps []struct{ ID, Name, Run string }
		}
	}
	if err := yaml.Unmarshal(data, &action); err != nil {
		t.Fatal(err)
	}
	for _, step := range action.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("the step %q has an expression in its script", step.Name)
		}
		if step.ID == "run" {
			script = step.Run
		}
	}
	return script
}

func TestEveryFlagIsDescribed(t *testing.T) {
	manual, err := os.ReadFile("../../docs/command-line.md")
	if err != nil {
		t.Fatal(err)
	}
	new(linter).flags().VisitAll(func(f *flag.Flag) {
		if !strings.Contains(usage, "-"+f.Name) || !strings.Contains(string(manual), "`-"+f.Name) {
			t.Errorf("-%s is missing from the help or the manual", f.Name)
		}
	})
}

func TestEveryBoundIsDescribed(t *testing.T) {
	page, err := os.ReadFile("../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	for row, size := range map[string]int{
		"Distinct effects": model.MaxEffects, "Effects that one call": model.MaxExpansion, "Calls between": model.MaxDepth,
		"Nodes": model.MaxTermSize, "Elements": model.MaxElements, "Values": model.MaxAlternatives,
	} {
		if !regexp.MustCompile(fmt.Sprintf(`\| %s[^|]*\| %d \|`, row, size)).MatchString(strings.ReplaceAll(string(page), ",", "")) {
			t.Errorf("docs/limits.md does not give %d in the row %q", size, row)
		}
	}
}

func TestHelpFitsAScreen(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(usage), "\n")
	if len(lines) > 24 {
		t.Errorf("the help has %d lines", len(lines))
	}
	for _, line := range lines {
		if len(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestTruncatedFunctionsAreNamedOnRequest(t *testing.T) {
	result := &driver.Result{Truncated: []driver.Function{
		{Position: finding.Position{Package: "shop"}, Name: "shop.init"},
		{Position: finding.Position{Package: "shop", File: "big.go", Line: 3, Column: 6}, Name: "shop.Big"},
	}}
	for verbose, end := range map[bool]string{
		false: "missed; -v lists them\n",
		true:  "missed:\n\t| shop: its package variables\n\t| big.go:3:6: shop.Big\n",
	} {
		var stderr strings.Builder
		err := (&console{stderr: &stderr}).gaps(&target{verbose: verbose}, result)
		if text := stderr.String(); err != nil || !strings.HasPrefix(text, "resillint: 2 functions") || !strings.HasSuffix(text, end) {
			t.Errorf("with -v=%t: error %v and\n%s", verbose, err, text)
		}
	}
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	t.Setenv("RESILLINT_CACHE", "off")
	var stdout, stderr strings.Builder
	if code := Run(ctx, []string{"-json"}, &stdout, &stderr); code != exitInterrupted || stdout.Len() > 0 {
		t.Errorf("exit code %d, output %q, %q", code, &stdout, &stderr)
	}
}
