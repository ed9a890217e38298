package suite_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/ruletest"
	"github.com/resillint/resillint/internal/suite"
)

// A bug has two halves. Inner declares $Self, a func(context.Context) error,
// and outer calls $Next, which leads there. Other $names are made up afresh.
// In «bad¦good», the bug has the first and its correct twin the second.
type bug struct{ rule, outer, inner string }

const (
	handler = `func $Handle(w http.ResponseWriter, r *http.Request) {
		if err := $Next(%s); err != nil { w.WriteHeader(500) }
	}`
	query = `var $DB *sql.DB
	func $Self(ctx context.Context) error { return $DB.PingContext(ctx) }`
	retries = `func %s(ctx context.Context) error {
		for $n := 1; ; $n++ {
			err := %s
			if err == nil || $n == %d { return err }
			%s
		}
	}`
	pause = `select { case <-ctx.Done(): return ctx.Err(); case <-time.After(time.Second): }`
)

var bugs = []bug{
	{"deadlinectx/background", fmt.Sprintf(handler, "«context.Background()¦r.Context()»"), query},
	{"deadlinectx/blocking-call", fmt.Sprintf(handler, "r.Context()"), `var $DB *sql.DB
		func $Self(ctx context.Context) error { return $DB.«Ping()¦PingContext(ctx)» }`},
	{"deadlinectx/outlives-request", `func $Handle(w http.ResponseWriter, r *http.Request) {
		var wg sync.WaitGroup
		wg.Go(func() { _ = $Next(r.Context()) })
		«¦wg.Wait()»
	}`, query},
	{"decoratororder/timeout-outside-breaker", `var $cb = gobreaker.NewCircuitBreaker(gobreaker.Settings{})
	func $Call(parent context.Context) (any, error) {
		ctx, cancel := context.WithTimeout(parent, time.Second)
		defer cancel()
		done := make(chan error, 1)
		go func() {
			_, err := $cb.Execute(func() (any, error) { return nil, $Next(«parent¦ctx») })
			done <- err
		}()
		select { case err := <-done: return nil, err; case <-ctx.Done(): return nil, ctx.Err() }
	}`, query},
	{"decoratororder/retry-holds-permit", `var $sem = semaphore.NewWeighted(4)
	func $Call(ctx context.Context) error {
		if err := $sem.Acquire(ctx, 1); err != nil { return err }
		«defer ¦»$sem.Release(1)
		return $Next(ctx)
	}`, "var $DB *sql.DB\n" + fmt.Sprintf(retries, "$Self", "$DB.PingContext(ctx)", 4, pause)},
	{"permitrelease/not-deferred", `var $sem = semaphore.NewWeighted(4)
	func $Call(ctx context.Context) error {
		if err := $sem.Acquire(ctx, 1); err != nil { return err }
		«¦defer $sem.Release(1)»
		err := $Next(ctx)
		«$sem.Release(1)¦»
		return err
	}`, query},
	{"retrybudget/nested", fmt.Sprintf(retries, "$Call", "$Next(ctx)", 3, pause),
		"var $DB *sql.DB\n" + strings.Replace(fmt.Sprintf(retries, "$Self", "$DB.PingContext(ctx)", 4, pause), "== 4", "== «4¦2»", 1)},
	{"retrybudget/ignores-cancel", fmt.Sprintf(retries, "$Call", "$Next(ctx)", 5, "«time.Sleep(time.Second)¦"+pause+"»"), query},
	{"unboundedqueue/unbounded-wait", fmt.Sprintf(handler, "r.Context()"), `var $jobs = make(chan string, 8)
	func init() { go func() { for job := range $jobs { fmt.Println(job); time.Sleep(time.Second) } }() }
	func $Self(ctx context.Context) error {
		«$jobs <- "job"; return nil¦select { case $jobs <- "job": return nil; case <-ctx.Done(): return ctx.Err() }»
	}`},
}

// shortSighted gives the rewrites that a rule can see through, where its page limits it to a few calls.
var shortSighted = map[string]int{"decoratororder/retry-holds-permit": 1}

// rewrites each declare a $Self that does just what $Next does.
var rewrites = []string{
	`func $Self(ctx context.Context) error { return $Next(ctx) }`,
	`func $Self(ctx context.Context) error {
		if err := $Next(ctx); err != nil { return fmt.Errorf("step: %w", err) }
		return nil
	}`,
	`func $Self(ctx context.Context) error {
		$run := func() error { return $Next(ctx) }
		return $run()
	}`,
	`type $job struct{ $ctx context.Context }
	func (j *$job) $run() error { return $Next(j.$ctx) }
	func $Self(ctx context.Context) error { return (&$job{ctx}).$run() }`,
	`type $job struct{}
	func ($job) $run(ctx context.Context) error { return $Next(ctx) }
	func $Self(ctx context.Context) error { $f := $job{}.$run; return $f(ctx) }`,
	`func $apply[T any](v T, f func(T) error) error { return f(v) }
	func $Self(ctx context.Context) error { return $apply(ctx, $Next) }`,
	`type $Port interface{ $Do(context.Context) error }
	type $adapter struct{}
	func ($adapter) $Do(ctx context.Context) error { return $Next(ctx) }
	type $service struct{ $port $Port }
	func $create(p $Port) *$service { return &$service{$port: p} }
	var $shared = $create($adapter{})
	func $Self(ctx context.Context) error { return $shared.$port.$Do(ctx) }`,
	`type $config struct{ $step func(context.Context) error }
	func $with(f func(context.Context) error) func(*$config) { return func(c *$config) { c.$step = f } }
	func $create(options ...func(*$config)) *$config {
		c := new($config)
		for _, o := range options { o(c) }
		return c
	}
	func $Self(ctx context.Context) error { return $create($with($Next)).$step(ctx) }`,
	`type $step func(context.Context) error
	func $plain(next $step) $step { return func(ctx context.Context) error { return next(ctx) } }
	func $chain(s $step, layers ...func($step) $step) $step {
		for _, l := range layers { s = l(s) }
		return s
	}
	func $Self(ctx context.Context) error { return $chain($Next, $plain, $plain)(ctx) }`,
}

func TestFindingsSurviveHarmlessRewrites(t *testing.T) {
	const programsPerBug, mostRewrites = 8, 3
	root := ruletest.Fixtures(t)
	g := generator{random: rand.New(rand.NewPCG(1, 2)), files: make(map[string][]byte)}
	want := make(map[string][]string) // by program
	for i := range len(bugs) * programsPerBug {
		b, seed := bugs[i%len(bugs)], g.random.Uint64()
		for variant, rules := range [][]string{{b.rule}, nil} {
			name := fmt.Sprintf("rewritten/p%d_%d", i, variant)
			g.program(name, b, variant, rand.New(rand.NewPCG(seed, 0)), cmp.Or(shortSighted[b.rule], mostRewrites))
			want[name] = rules
		}
	}
	overlay := make(map[string][]byte)
	for pkg, source := range g.files {
		overlay[filepath.Join(root, pkg, "p.go")] = source
	}
	result, err := driver.Run(t.Context(), driver.Config{
		Dir: root, Patterns: []string{"./rewritten/..."}, Overlay: overlay, Analyzers: suite.Analyzers(rule.Options{}),
	})
	if err != nil || len(result.Problems) > 0 {
		t.Fatal(err, result)
	}
	got := make(map[string][]string)
	for _, f := range result.Findings {
		name := path.Dir(strings.TrimPrefix(f.Package, "fixtures/"))
		// Another pass may have its own view of a bug, but none of a correct twin.
		if len(want[name]) == 0 || path.Dir(want[name][0]) == f.Pass {
			got[name] = append(got[name], f.ID())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if !slices.Equal(got[name], want[name]) {
			t.Errorf("%s draws %v, want %v:\n%s", name, got[name], want[name], g.listing(name))
		}
	}
}

type generator struct {
	random *rand.Rand
	files  map[string][]byte // by package, relative to the module
}

var (
	placeholder = regexp.MustCompile(`\$\w+`)
	variants    = regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)
)

// program joins the halves of a bug by random rewrites, under random names,
// and now and then moves what it has so far to a package of its own.
func (g *generator) program(name string, b bug, variant int, random *rand.Rand, mostRewrites int) {
	parts := []string{b.inner}
	for range 1 + random.IntN(mostRewrites) {
		parts = append(parts, rewrites[random.IntN(len(rewrites))])
	}
	parts = append(parts, b.outer)

	var source, next, imported string
	for i, part := range parts {
		names := map[string]string{"$Next": next}
		part = variants.ReplaceAllString(part, fmt.Sprintf("${%d}", variant+1))
		source += placeholder.ReplaceAllStringFunc(part, func(p string) string {
			if names[p] == "" {
				names[p] = fmt.Sprintf("%c%x", p[1], random.Uint32())
			}
			return names[p]
		}) + "\n"
		next = names["$Self"]
		if i == len(parts)-1 || random.IntN(2) == 0 {
			pkg := fmt.Sprintf("layer%d", i)
			g.files[path.Join(name, pkg)] = file(pkg, imported, source)
			source, next, imported = "", pkg+"."+next, path.Join("fixtures", name, pkg)
		}
	}
}

func file(pkg, imported, source string) []byte {
	text := "package " + pkg + "\n"
	for _, importPath := range []string{
		"context", "database/sql", "fmt", "net/http", "sync", "time", "github.com/sony/gobreaker", "golang.org/x/sync/semaphore", imported,
	} {
		if importPath != "" && strings.Contains(source, path.Base(importPath)+".") {
			text += fmt.Sprintf("import %q\n", importPath)
		}
	}
	return []byte(text + source)
}

func (g *generator) listing(name string) string {
	var text string
	for _, pkg := range slices.Sorted(maps.Keys(g.files)) {
		if path.Dir(pkg) == name {
			text += string(g.files[pkg]) + "\n"
		}
	}
	return text
}
