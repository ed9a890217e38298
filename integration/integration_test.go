// Package integration tests resillint under the real drivers. It builds
// golangci-lint and gopls, which takes minutes the first time.
package integration

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// root is the top of the repository.
const root = ".."

// programs is the folder for what the tests build, and for those programs' caches.
var programs string

func TestMain(m *testing.M) {
	var err error
	if programs, err = os.MkdirTemp("", "resillint-integration"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(programs)
	for _, cache := range []string{"RESILLINT_CACHE", "GOLANGCI_LINT_CACHE", "GOPLSCACHE"} {
		if err := os.Setenv(cache, filepath.Join(programs, cache)); err != nil {
			log.Panic(err)
		}
	}
	m.Run()
}

// These return the path of a program, which the first caller builds.
var (
	resillint = program("resillint", func(t *testing.T, path string) result {
		return run(t, root, "go", "build", "-o", path, "./cmd/resillint")
	})
	golangci = program("golangci-lint", func(t *testing.T, path string) result {
		return run(t, "golangci", "go", "build", "-o", path)
	})
	gopls = program("gopls", func(t *testing.T, path string) result {
		return run(t, programs, resillint(t), "gopls", "-o", path)
	})
)

func program(name string, build func(t *testing.T, path string) result) func(*testing.T) string {
	var once sync.Once
	built := result{stderr: "an earlier test failed to build " + name, code: -1}
	return func(t *testing.T) string {
		t.Helper()
		path := filepath.Join(programs, name+".exe") // the suffix harms no system
		once.Do(func() { built = build(t, path) })
		built.wantExit(t, 0)
		return path
	}
}

type result struct {
	stdout, stderr string
	code           int
}

func (r result) String() string { return fmt.Sprintf("exit %d\n%s%s", r.code, r.stdout, r.stderr) }

func (r result) wantExit(t *testing.T, code int) result {
	t.Helper()
	if r.code != code {
		t.Fatalf("want exit %d, have %d\n%s%.2000s", code, r.code, r.stderr, r.stdout)
	}
	return r
}

func run(t *testing.T, dir, name string, args ...string) result {
	t.Helper()
	return runWith(t, nil, dir, name, args...)
}

// runWith runs a program with some more environment variables.
func runWith(t *testing.T, env []string, dir, name string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func readFile(t *testing.T, dir, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
