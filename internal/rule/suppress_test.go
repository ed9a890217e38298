package rule_test

import (
	"slices"
	"testing"

	"github.com/resillint/resillint/internal/rule"
)

func TestSuppression(t *testing.T) {
	const (
		alpha = "calls a [deadlinectx/alpha]"
		beta  = "calls b [other/beta]"
		usage = "; write //resillint:ignore RULE reason"
	)
	for _, test := range []struct {
		code    string
		options rule.Options
		want    []string
	}{
		{code: "a(); b() //resillint:ignore alpha reason", want: []string{beta}},
		{code: "a(); b() //resillint:ignore Deadlinectx,other/beta reason"},
		{code: "a(\n1,\n) //resillint:ignore alpha reason"},
		{code: "a(); b() //nolint:errcheck,resillint"},
		{code: "a(); b() //nolint:noctx", want: []string{beta}},
		{code: "a() //nolint:errcheck", want: []string{alpha}},
		{code: "a() //nolint:resillint", options: rule.Options{HostNolint: true}, want: []string{alpha}},
		{code: "//nolint:resillint"},

		{code: "b() //resillint:ignore beta", want: []string{beta, "the directive gives no reason" + usage + " [other/directive]"}},
		{code: "//resillint:ignore", want: []string{"the directive names no rule" + usage + " [deadlinectx/directive]"}},
		{code: "//resillint:ignore alpha,betta reason", want: []string{`unknown rule "betta"; did you mean "beta"? [other/directive]`}},
		{code: "//resillint:ignore because it is slow", want: []string{`unknown rule "because"; "resillint explain" lists the rules [other/directive]`}},
		{code: "//resillint:ignore all reason", want: []string{`a directive cannot ignore "all"; name the rules or passes [deadlinectx/directive]`}},
		{code: "a() //resillint:ignore alpha,other reason", want: []string{"the directive ignores other, which reports nothing here; remove it [other/directive]"}},
		{code: "//resillint:ignore picky reason"},
		{code: "//resillint:ignore beta reason", options: rule.Options{Disable: []string{"other"}}},
	} {
		var have []string
		for _, f := range load(t, "-- m.go --\npackage m\nfunc f() {\n"+test.code+"\n}").run(t, toys(), test.options).findings {
			have = append(have, f.Message)
		}
		if !slices.Equal(have, test.want) {
			t.Errorf("%s: have %q, want %q", test.code, have, test.want)
		}
	}
}
