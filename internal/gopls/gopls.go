// Package gopls builds a gopls with the passes compiled in, since gopls has no plugins.
package gopls

import (
	"cmp"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

const setup = `Built %[1]s

VS Code, in settings.json:
    "go.alternateTools": { "gopls": %[1]q }

Neovim 0.11 or later, in init.lua:
    vim.lsp.config("gopls", { cmd = { %[1]q }, filetypes = { "go" }, root_markers = { "go.work", "go.mod" } })
    vim.lsp.enable("gopls")
`

// Install builds gopls in the named file, by default in the folder where "go install"
// puts programs, and prints how to point an editor at it.
func Install(ctx context.Context, name string, stdout, stderr io.Writer) error {
	target, err := destination(ctx, name)
	if err != nil {
		return err
	}
	fmt.Fprintf(stderr, "Building gopls %s with resillint. The first build takes a few minutes.\n", version)
	if err := build(ctx, target); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, setup, target)
	return err
}

// destination returns the absolute name of the file to write, which holds nothing but an earlier build of ours.
func destination(ctx context.Context, name string) (string, error) {
	if name == "" {
		env, err := goCommand(ctx, os.TempDir(), "env", "GOBIN", "GOPATH")
		if err != nil {
			return "", err
		}
		gobin, gopath, _ := strings.Cut(strings.TrimSuffix(string(env), "\n"), "\n")
		gopath, _, _ = strings.Cut(gopath, string(filepath.ListSeparator))
		name = filepath.Join(cmp.Or(gobin, filepath.Join(gopath, "bin")), "resillint-gopls")
		if runtime.GOOS == "windows" {
			name += ".exe"
		}
	}
	if _, err := os.Lstat(name); !errors.Is(err, fs.ErrNotExist) && !ours(name) {
		return "", fmt.Errorf("%s exists, and resillint did not build it; name another file with -o", name)
	}
	return filepath.Abs(name)
}

func ours(name string) bool {
	info, err := buildinfo.ReadFile(name)
	return err == nil && info.Path == goplsModule &&
		slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Path == ourModule })
}
