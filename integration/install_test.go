package integration

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/resillint/resillint/internal/testtree"
)

const modulePath = "github.com/resillint/resillint"

// publishZip makes a module proxy in a folder, with the checkout as its one release, and returns the release's zip file.
func publishZip(t *testing.T, release module.Version) (proxy, zipFile string) {
	var archive bytes.Buffer
	if err := zip.CreateFromDir(&archive, release, root); err != nil {
		t.Fatal(err)
	}
	proxy = testtree.New(t, fmt.Sprintf("-- %[1]s/@v/list --\n%[2]s\n-- %[1]s/@v/%[2]s.info --\n{\"Version\": %[2]q}\n-- %[1]s/@v/%[2]s.mod --\n%[3]s",
		release.Path, release.Version, readFile(t, root, "go.mod")))
	zipFile = filepath.Join(proxy, release.Path, "@v", release.Version+".zip")
	if err := os.WriteFile(zipFile, archive.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	return proxy, zipFile
}

// publishRepository makes a git repository of a release's files, under the given tag.
func publishRepository(t *testing.T, release module.Version, zipFile, tag string) string {
	dir := t.TempDir()
	if err := zip.Unzip(dir, release, zipFile); err != nil {
		t.Fatal(err)
	}
	isolated := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	for _, command := range []string{"init", "add --force .", "-c user.name=test -c user.email=test@example.com commit -m release", "tag " + tag} {
		runWith(t, isolated, dir, "git", strings.Fields(command)...).wantExit(t, 0)
	}
	return dir
}

// The installs read only local folders, and leave the user's module cache alone.
func TestInstall(t *testing.T) {
	release := module.Version{Path: modulePath, Version: "v0.1.0"}
	proxy, zipFile := publishZip(t, release)
	repository := publishRepository(t, release, zipFile, "v0.2.0")

	run(t, root, "go", "mod", "download").wantExit(t, 0)
	downloads := filepath.Join(strings.TrimSpace(run(t, root, "go", "env", "GOMODCACHE").stdout), "cache", "download")
	local := []string{"GOMODCACHE=" + t.TempDir(), "GOPROXY=" + uri(proxy) + "," + uri(downloads), "GOSUMDB=off", "GIT_ALLOW_PROTOCOL=file"}

	for _, source := range []struct {
		name, version string
		env           []string
	}{
		{"zip", "v0.1.0", []string{"GONOPROXY=none"}},
		{"git", "v0.2.0", []string{
			"GONOPROXY=" + modulePath,
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url." + uri(repository) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + modulePath,
		}},
	} {
		t.Run(source.name, func(t *testing.T) {
			bin, dir := t.TempDir(), testtree.New(t, service)
			gobin := []string{"GOBIN=" + bin}
			runWith(t, slices.Concat(local, source.env, gobin), bin, "go", "install", "-modcacherw", modulePath+"/cmd/resillint@"+source.version).wantExit(t, 0)

			installed := filepath.Join(bin, "resillint")
			if r := run(t, dir, installed, "-version"); !strings.Contains(r.stdout, source.version) {
				t.Errorf("-version: %s", r)
			}
			want := findings(dir, run(t, dir, installed).wantExit(t, 1))

			runWith(t, gobin, dir, installed, "gopls").wantExit(t, 0)
			r := run(t, dir, filepath.Join(bin, "resillint-gopls"), "check", "api/api.go")
			if len(want) == 0 || !slices.Equal(findings(dir, r), want) {
				t.Errorf("want %q from gopls, have %s", want, r)
			}
		})
	}
}

func TestCrossCompiles(t *testing.T) {
	for _, target := range [][]string{{"GOOS=darwin", "GOARCH=arm64"}, {"GOOS=windows", "GOARCH=amd64"}} {
		runWith(t, target, root, "go", "build", "-o", t.TempDir(), "./cmd/resillint").wantExit(t, 0)
	}
}
