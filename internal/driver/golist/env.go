package golist

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// An Env holds the go command's settings that bear on a package's meaning.
type Env struct {
	GOVERSION, GOOS, GOARCH, GOEXPERIMENT string
	GOROOT, GOMODCACHE                    string
	GOMOD, GOWORK, GOFLAGS                string

	all json.RawMessage // the values of all variables
}

// variables are the fields of Env, and what else chooses among a package's files.
var variables = strings.Fields(`GOVERSION GOOS GOARCH GOEXPERIMENT GOROOT GOMODCACHE GOMOD GOWORK GOFLAGS
	CGO_ENABLED GOFIPS140 GO386 GOAMD64 GOARM GOARM64 GOMIPS GOMIPS64 GOPPC64 GORISCV64 GOWASM`)

// ReadEnv returns the settings that apply in dir.
func ReadEnv(ctx context.Context, dir string) (Env, error) {
	var env Env
	err := goCommand(ctx, dir, func(out *json.Decoder) error {
		if err := out.Decode(&env.all); err != nil {
			return err
		}
		return json.Unmarshal(env.all, &env)
	}, append([]string{"env", "-json"}, variables...)...)
	return env, err
}

// Release returns dir relative to the toolchain or the module cache, whose
// folders are named by version. It is "" for any other, such as a vendor folder.
func (e Env) Release(dir string) string {
	for _, root := range []string{e.GOROOT, e.GOMODCACHE} {
		if release, ok := strings.CutPrefix(dir, root+string(filepath.Separator)); ok && root != "" {
			return release
		}
	}
	return ""
}

// loneModule returns the folder of the main module, or "" if there is none or a workspace.
func (e Env) loneModule() string {
	if e.GOMOD == "" || e.GOMOD == os.DevNull || e.GOWORK != "" && e.GOWORK != "off" {
		return ""
	}
	return filepath.Dir(e.GOMOD)
}
