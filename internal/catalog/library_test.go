package catalog_test

import (
	"strings"
	"testing"

	"github.com/resillint/resillint/internal/catalog"
)

func TestEntriesCompileToSummaries(t *testing.T) {
	const source = `
functions:
  Limit(n):
    returns: ["Option{attempts: or(n, 2) + 1}"]
  Do(ctx, f, options):
    under: ["merge(Retry{attempts: 3}, options)"]
    does: [f(ctx)]
  Thrice(ctx, f):
    same: Do(ctx, f, list(Limit(0)))
  Twice(ctx, f):
    same: Do(ctx, f, list(Limit(1)))
`
	l, err := catalog.Parse("example.com/again", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"Limit":  "Option{attempts: +(or($0, 2), 1)}",
		"Do":     "merge(Retry{attempts: 3}, $2) > ",
		"Thrice": "Retry{attempts: 3} > ",
		"Twice":  "Retry{attempts: 2} > ",
	} {
		if got := l.Functions[name][0].Summary().String(); !strings.Contains(got, want) {
			t.Errorf("%s is\n%s\nwant it to contain %q", name, got, want)
		}
	}
}

func TestErrorsNameTheEntryAndTheCause(t *testing.T) {
	for source, want := range map[string]string{
		`functions: {"Get": {}}`:                              `"Get" is not of the form`,
		`functions: {"Get(a-b)": {}}`:                         `"a-b" is not a parameter name`,
		`functions: {"a.b.c()": {}}`:                          `"a.b.c" is not a function name`,
		`functions: {"Get(a)": {yields: [a]}}`:                "yields",
		`functions: {"Get(a)": {returns: [b]}}`:               "Get: b is not a parameter",
		`functions: {"Get(a)": {returns: ["a +"]}}`:           `Get: "a +"`,
		`functions: {"Get(a)": {returns: ["or(a)"]}}`:         "or takes 2 arguments",
		`functions: {"Get(a)": {does: [a]}}`:                  "must be an operation or a call",
		`functions: {"Get(a)": {updates: {b: a}}}`:            `updates "b"`,
		`functions: {"Get(a)": {same: Get(a)}}`:               "Get is defined in terms of itself",
		`functions: {"Get()": {same: 'from("no", "Get")()'}}`: "the catalog has no no.Get",
		`include: no/such/package`:                            "no/such/package",
	} {
		if _, err := catalog.Parse("example.com/p", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%s) = %v, want an error with %q", source, err, want)
		}
	}
}

func FuzzEntry(f *testing.F) {
	f.Add("Client.Get, Client.Head(c, ctx, ...)", "under(Timeout{limit: c.Timeout * 2}, ctx.Done())", `with(c, A{"x": list(1, c[0])})`)
	f.Add("*(a, b)", "unless(a.M(b), HTTP{context: b})", `wrap(reverse(a), "", result(1, call(a.F, b)))`)
	f.Add("F(a)", "a()", `apply(list(bind(from("time", "Sleep"))), "", -a << 70 / 0)`)
	f.Fuzz(func(t *testing.T, key, does, returns string) {
		l, err := catalog.Compile("example.com/p", catalog.Description{Functions: map[string]catalog.FuncDescription{
			key: {Does: []string{does}, Returns: []string{returns}},
		}})
		if err != nil {
			return
		}
		for name, entries := range l.Functions {
			if !strings.Contains(key, name) || len(entries[0].Summary().Results) != 1 {
				t.Errorf("%q gave the entry %s: %s", key, name, entries[0].Summary())
			}
		}
	})
}
