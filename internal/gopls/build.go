package gopls

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/txtar"

	"github.com/resillint/resillint"
)

const (
	version     = "v0.23.0"
	goplsModule = "golang.org/x/tools/gopls"
	toolsModule = "golang.org/x/tools"
	ourModule   = "github.com/resillint/resillint"
)

//go:embed additions.txtar
var additions []byte

// The one edit to gopls puts the settings into the key of its analysis cache.
const (
	patchedFile = "internal/cache/analysis.go"
	patchAnchor = `fmt.Fprintf(hasher, "package: %s\n", an.ph.key)`
	patchedLine = patchAnchor + "; hasher.Write(an.settingsKey())"
)

func build(ctx context.Context, target string) error {
	goplsDir, err := patchedGopls(ctx)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "resillint-gopls")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)

	ourDir, goMod := filepath.Join(work, "resillint"), filepath.Join(work, "go.mod")
	if err := copyModule(ourDir, resillint.Source, "resillint"); err != nil {
		return err
	}
	if err := writeModFile(goMod, goplsDir, ourDir); err != nil {
		return err
	}
	_, err = goCommand(ctx, goplsDir, "build", "-mod=mod", "-modfile="+goMod, "-buildvcs=false",
		"-ldflags=-X main.version="+version+"+resillint", "-o", target)
	return err
}

// patchedGopls returns a folder with the source of gopls, ready for the passes.
// The folder is kept, because Go's build cache knows a package by its place.
func patchedGopls(ctx context.Context) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "resillint-gopls")
	patches := sha256.Sum256(append([]byte(patchedLine), additions...))
	dir := filepath.Join(cache, fmt.Sprintf("%s-%x", version, patches[:6]))
	if exists(dir) {
		return dir, nil
	}

	if err := os.MkdirAll(cache, 0o777); err != nil {
		return "", err
	}
	partial, err := os.MkdirTemp(cache, "partial")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := fetchAndPatch(ctx, partial); err != nil {
		return "", err
	}
	if err := os.Rename(partial, dir); err != nil && !exists(dir) { // another run may have won
		return "", err
	}
	return dir, nil
}

func exists(dir string) bool {
	_, err := os.Stat(dir)
	return err == nil
}

func fetchAndPatch(ctx context.Context, dir string) error {
	out, err := goCommand(ctx, dir, "mod", "download", "-json", goplsModule+"@"+version)
	var download struct{ Dir, Error string }
	if json.Unmarshal(out, &download) != nil || download.Dir == "" {
		return fmt.Errorf("downloading gopls: %w", errors.Join(errors.New(download.Error), err))
	}
	if err := copyModule(dir, os.DirFS(download.Dir), "gopls"); err != nil {
		return err
	}
	name := filepath.Join(dir, patchedFile)
	code, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(name, bytes.Replace(code, []byte(patchAnchor), []byte(patchedLine), 1), 0o666)
}

// copyModule copies a module to dir, with the files that additions has under name.
func copyModule(dir string, module fs.FS, name string) error {
	added, err := txtar.FS(txtar.Parse(additions))
	if err == nil {
		added, err = fs.Sub(added, name)
	}
	if err != nil {
		return err
	}
	return errors.Join(os.CopyFS(dir, module), os.CopyFS(dir, added))
}

// writeModFile writes the go.mod of gopls with resillint added, and a go.sum beside it.
func writeModFile(name, goplsDir, ourDir string) error {
	content, err := os.ReadFile(filepath.Join(goplsDir, "go.mod"))
	if err != nil {
		return err
	}
	mod, err := modfile.Parse(name, content, nil)
	if err != nil {
		return err
	}
	// gopls uses the internals of x/tools, so it compiles only with the version that it names.
	for _, required := range mod.Require {
		if required.Mod.Path == toolsModule {
			err = mod.AddReplace(toolsModule, "", toolsModule, required.Mod.Version)
		}
	}
	if err := errors.Join(err, mod.AddRequire(ourModule, "v0.0.0"), mod.AddReplace(ourModule, "", ourDir, "")); err != nil {
		return err
	}

	theirSums, err := os.ReadFile(filepath.Join(goplsDir, "go.sum"))
	if err != nil {
		return err
	}
	ourSums, err := resillint.Source.ReadFile("go.sum")
	return errors.Join(err,
		os.WriteFile(name, modfile.Format(mod.Syntax), 0o666),
		os.WriteFile(filepath.Join(name, "..", "go.sum"), append(theirSums, ourSums...), 0o666))
}

// goCommand runs the go command for this machine, whatever workspace and target the user has set.
func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, err
}
