package driver_test

import (
	"fmt"
	"go/build"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/testtree"
)

// chain has c import b, which imports a.
const chain = base + `
-- a/other.go --
package a

func Other() { Get() }
-- b/b.go --
package b

import "m/a"

func F() { a.Get() }
-- c/c.go --
package c

import "m/b"

func F() { b.F() }
`

func TestEditRedoesOnlyWhatItAffects(t *testing.T) {
	for name, test := range map[string]struct{ edit, redone string }{
		"nothing":                  {"", ""},
		"a fact that is not used":  {"-- a/other.go --\npackage a\n\n\nfunc Other() { Get() }", "a"},
		"an unexported function":   {"-- a/more.go --\npackage a\nimport \"os\"\nfunc more() { os.Getpid() }", "a"},
		"a type":                   {"-- a/more.go --\npackage a\ntype T int", "a b"},
		"a fact that is passed on": {"-- a/a.go --\npackage a\nfunc Get() {}", "a b c"},
		"the settings":             {"-- .resillint.yaml --\n# new\n", "a b c"},
		"the Go version":           {"-- go.mod --\nmodule m\ngo 1.21", "a b c"},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := driver.Config{Dir: testtree.New(t, chain), CacheDir: t.TempDir()}
			run(t, cfg)
			testtree.Write(t, cfg.Dir, test.edit)
			_, ran := run(t, cfg)
			assertEqual(t, ran, test.redone)
		})
	}
}

func TestKeyCoversTheOptions(t *testing.T) {
	dir, cache := testtree.New(t, base), t.TempDir()
	for _, cfg := range []driver.Config{{}, {Salt: "strict"}, {Tags: "x"}} {
		cfg.Dir, cfg.CacheDir = dir, cache
		_, ran := run(t, cfg)
		assertEqual(t, ran, "a")
	}
}

func TestKeyCoversCHeaders(t *testing.T) {
	if !build.Default.CgoEnabled {
		t.Skip("cgo is off")
	}
	const files = "-- a/c.go --\npackage a\n// #include \"c.h\"\nimport \"C\"\nconst N = C.N\n-- a/c.h --\n#define N 1"
	cfg := driver.Config{Dir: testtree.New(t, base+files), CacheDir: t.TempDir()}
	run(t, cfg)
	testtree.Write(t, cfg.Dir, "-- a/c.h --\n#define N 2")
	_, ran := run(t, cfg)
	assertEqual(t, ran, "a")
}

func TestCacheMovesWithTheCode(t *testing.T) {
	cache, restored := t.TempDir(), t.TempDir()
	run(t, driver.Config{Dir: testtree.New(t, base+vendored), CacheDir: cache})
	if err := os.CopyFS(restored, os.DirFS(cache)); err != nil {
		t.Fatal(err)
	}
	dir := testtree.New(t, base+vendored)
	got, ran := run(t, driver.Config{Dir: dir, CacheDir: restored})
	want, _ := run(t, driver.Config{Dir: dir})
	assertEqual(t, ran, "")
	assertEqual(t, got, want)
}

func TestCacheTrouble(t *testing.T) {
	cfg := driver.Config{Dir: testtree.New(t, chain)}
	want, _ := run(t, cfg)
	check := func(t *testing.T, cache string) (ran string) {
		t.Helper()
		got, ran := run(t, driver.Config{Dir: cfg.Dir, CacheDir: cache})
		assertEqual(t, got, want)
		return ran
	}

	t.Run("unwritable", func(t *testing.T) { check(t, filepath.Join(cfg.Dir, "go.mod", "cache")) })
	t.Run("shared", func(t *testing.T) {
		cache := t.TempDir()
		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() { check(t, cache) })
		}
		wg.Wait()
	})
	t.Run("damaged", func(t *testing.T) {
		cache, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
		check(t, cache)
		err := filepath.WalkDir(cache, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			switch at := random.IntN(len(data)); random.IntN(3) {
			case 0:
				data = data[:at] // as a kill leaves it
			case 1:
				data[at]++
			}
			return os.WriteFile(name, data, 0o666)
		})
		if err != nil {
			t.Fatal(err)
		}
		check(t, cache)
		assertEqual(t, check(t, cache), "") // it has healed
	})
}

func TestCachedRunEqualsFreshRun(t *testing.T) {
	seeds, edits := 3, 25
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			p := &program{random: rand.New(rand.NewPCG(uint64(seed), 0)), dir: testtree.New(t, base+vendored)}
			for i := range layers {
				p.rewrite(t, i)
			}
			cache := t.TempDir()
			for i := range edits {
				p.edit(t)
				cfg := driver.Config{Dir: p.dir, Patterns: []string{p.pick("./...", "./...", "./p3", "./p2")}}
				fresh, _ := run(t, cfg)
				cfg.CacheDir = cache
				cached, _ := run(t, cfg)
				if assertEqual(t, cached, fresh); t.Failed() {
					t.Fatalf("after edit %d", i)
				}
			}
		})
	}
}

// layers are packages, each of which may import those before it. The first is a dependency.
var layers = []string{"example.com/lib", "m/p1", "m/p2", "m/p3"}

// A program is a module that is edited at random.
type program struct {
	random  *rand.Rand
	dir     string
	history []string // every file written, as an archive
}

func (p *program) pick(choices ...string) string { return choices[p.random.IntN(len(choices))] }

func (p *program) edit(t *testing.T) {
	earlier := p.history[p.random.IntN(len(p.history))]
	switch p.random.IntN(4) {
	case 0: // go back, to meet an old record under new facts
		testtree.Write(t, p.dir, earlier)
	case 1: // move the lines of one function only
		p.write(t, strings.Replace(earlier, "\nfunc G", "\n\nfunc G", 1))
	default:
		p.rewrite(t, p.random.IntN(len(layers)))
	}
}

func (p *program) write(t *testing.T, archive string) {
	p.history = append(p.history, archive)
	testtree.Write(t, p.dir, archive)
}

// rewrite gives a package new bodies, and now and then new types.
func (p *program) rewrite(t *testing.T, layer int) {
	name, dir := "lib", "vendor/"+layers[0]
	if layer > 0 {
		name = strings.TrimPrefix(layers[layer], "m/")
		dir = name
	}
	statements := []string{"", "time.Sleep(1)", "time.Sleep(Limit)", "go time.Sleep(2)"}
	imports, next := `"time"`, "Client"
	if layer > 0 {
		imports += fmt.Sprintf("; below %q; far %q", layers[layer-1], layers[p.random.IntN(layer)])
		next = "below.Client"
		statements = append(statements, "below.F()", "far.G()", "below.Client{}.Next().Do()", "time.Sleep(far.Limit)",
			"far.Run(func() { below.F() })", "below.Run(far.G)")
		if p.random.IntN(10) == 0 {
			statements = append(statements, "below.Absent()")
		}
	}
	uses := "_ = time.Second"
	if layer > 0 {
		uses += "; _, _ = below.Limit, far.Limit"
	}
	p.write(t, fmt.Sprintf(`-- %s/code.go --
package %s
import (%s)
const Limit = %s
type Client struct{}
func (Client) Next() %s { return %[5]s{} }
func (Client) Do() { %s }
func Run(f func()) { %s }
func F() { %s }
func G() { %s }
func _() { %s }
`, dir, name, imports, p.pick("1e9", "1e9", "1e9", "0"), next,
		p.pick(statements...), p.pick("f()", "go f()", ""), p.pick(statements...), p.pick(statements...), uses))
}
