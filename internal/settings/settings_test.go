package settings

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/testtree"
)

const sample = `version: 1
strict: true
enable: [no-jitter]
disable:
  - leak
exclude: [gen]
limits:
  attempts: 9
  channel-slots: 1_000
`

func mustParse(t *testing.T, content string) *Settings {
	t.Helper()
	s, err := parse("/m/.resillint.yaml", []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	s.content = nil
	return s
}

func TestParseAsPeopleSave(t *testing.T) {
	want := &Settings{
		Path:    "/m/.resillint.yaml",
		Strict:  true,
		Enable:  []Name{{"no-jitter", 3}},
		Disable: []Name{{"leak", 5}},
		Limits:  Limits{9, 1000, DefaultLimits.Bytes, DefaultLimits.RequestBytes},
		exclude: []string{"**/gen"},
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(sample)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, content := range map[string]string{
		"clean":          sample,
		"BOM and CRLF":   "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":         string(wide),
		"letter case":    strings.NewReplacer("limits", "Limits", "attempts", "ATTEMPTS", "true", "True").Replace(sample),
		"quoted number":  strings.Replace(sample, "9", `"9"`, 1),
		"no brackets":    strings.NewReplacer("[", "", "]", "").Replace(sample),
		"stray comma":    strings.Replace(sample, "leak", "leak,", 1),
		"empty document": sample + "catalog:\n---\n",
	} {
		if have := mustParse(t, content); !reflect.DeepEqual(have, want) {
			t.Errorf("%s: have %+v, want %+v", name, have, want)
		}
	}
	if s := mustParse(t, "# nothing yet\n"); s.Limits != DefaultLimits {
		t.Errorf("an empty file gives %+v", s)
	}
}

func TestDocumentedExamplesParse(t *testing.T) {
	page, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	var all string
	for _, block := range strings.Split(string(page), "```yaml\n")[1:] {
		example, _, _ := strings.Cut(block, "```")
		all += example
	}
	if s := mustParse(t, all); len(s.Enable) == 0 || len(s.Catalog.Own) == 0 {
		t.Errorf("have %+v", s)
	}
}

func TestErrors(t *testing.T) {
	for content, want := range map[string]string{
		"\nstrikt: true":              `:2: unknown key "strikt"; did you mean "strict"?`,
		"rules: []":                   `:1: unknown key "rules"; choose from catalog, disable, enable,`,
		"limits:\n  atempts: 3":       `:2: unknown key "atempts"; did you mean "attempts"?`,
		"limits:\n  attempts: 2.5":    `:2: want a whole number of at least 1, have "2.5"`,
		"limits:\n  attempts: 0":      `:2: want a whole number`,
		"limits: 3":                   `:1: want lines of the form`,
		"strict: maybe":               `:1: want true or false, have "maybe"`,
		"strict: true\nStrict: false": `:2: "strict" is also set on line 1`,
		"novel: 1\nversion: 2":        `:2: the file has version 2`,
		"strict: true\n---\nenable:":  `:3: a second document`,
		"exclude: ['[']":              `:1: want a path or glob`,
		"exclude: [../x]":             `:1: want a path or glob`,
		"enable: &a [x]\ndisable: *a": `:2: write the value out`,
		"enable:\n\t- x":              `line 2`,

		"catalog:\n  a.b/c:\n    functions:\n      F(): {doez: []}":       `:4: unknown key "doez"; did you mean "does"?`,
		"catalog:\n  a.b/c:\n    functions:\n      F(): {does: [\"g(\"]}": `:2: a.b/c: F:`,
	} {
		if _, err := parse("f.yaml", []byte(content)); err == nil || !strings.HasPrefix(err.Error(), "f.yaml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: have error %v, want %s", content, err, want)
		}
	}
}

func TestExcludes(t *testing.T) {
	files := []string{"a.go", "gen/a.go", "gen/x/a_mock.go", "x/gen/a.go", "general/a.go"}
	for pattern, want := range map[string]string{
		"gen":          "gen/a.go gen/x/a_mock.go x/gen/a.go",
		"gen/":         "gen/a.go gen/x/a_mock.go x/gen/a.go",
		"/gen":         "gen/a.go gen/x/a_mock.go",
		"./gen/...":    "gen/a.go gen/x/a_mock.go",
		`x\gen`:        "x/gen/a.go",
		"*_mock.go":    "gen/x/a_mock.go",
		"**/gen/*.go":  "gen/a.go x/gen/a.go",
		"./gen/a.go":   "gen/a.go",
		"somewhere/**": "",
	} {
		s := mustParse(t, "exclude: '"+pattern+"'")
		excluded := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return !s.Excludes("/m/" + name) })
		if have := strings.Join(excluded, " "); have != want {
			t.Errorf("%s excludes %q, want %q", pattern, have, want)
		}
	}
}

const tree = `
-- .resillint.yaml --
limits: {attempts: 1}
-- repo/.git/HEAD --
-- repo/.resillint.yaml --
limits: {attempts: 2}
-- repo/plain/go.mod --
-- repo/own/go.mod --
-- repo/own/.resillint.yml --
limits: {attempts: 3}
-- repo/own/deep/.resillint.yaml --
-- repo/twice/go.mod --
-- repo/twice/.resillint.yml --
-- repo/twice/.resillint.yaml --
-- bare/.git --
-- bare/go.mod --
`

func TestForDir(t *testing.T) {
	root := testtree.New(t, tree)
	for dir, want := range map[string]int64{"repo/plain/pkg": 2, "repo/own/pkg": 3, "bare/pkg": DefaultLimits.Attempts} {
		if s, err := ForDir(filepath.Join(root, dir)); err != nil || s.Limits.Attempts != want {
			t.Errorf("%s: have %+v and error %v, want %d attempts", dir, s, err, want)
		}
	}
	testtree.Write(t, root, "-- bare/.resillint.yaml --\n"+strings.Repeat("#", maxSize))
	for dir, want := range map[string]string{"repo/own/deep/pkg": "move the file", "repo/twice": "remove one", "bare": "at most 1 MiB"} {
		if _, err := ForDir(filepath.Join(root, dir)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: have error %v, want %q", dir, err, want)
		}
	}
}

func TestDigest(t *testing.T) {
	digest := func(root, dir string) [32]byte {
		dir = filepath.Join(root, dir)
		s, err := ForDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		return s.Digest(dir)
	}
	here, there := testtree.New(t, tree), testtree.New(t, tree)
	for _, dir := range []string{"repo/plain", "bare"} {
		if digest(here, dir) != digest(there, dir) {
			t.Errorf("%s: the digest depends on where the checkout is", dir)
		}
	}
	before := digest(here, "repo/plain")
	testtree.Write(t, here, "-- repo/.resillint.yaml --\nlimits: {attempts: 4}")
	if digest(here, "repo/plain") == before {
		t.Error("the digest outlives an edit")
	}
}

func TestSchemaHasEveryKey(t *testing.T) {
	type object struct{ Properties, Definitions map[string]object }
	content, err := os.ReadFile("../../docs/resillint.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	var schema object
	if err := json.Unmarshal(content, &schema); err != nil {
		t.Fatal(err)
	}
	check := func(have object, want fields) {
		if have, want := slices.Sorted(maps.Keys(have.Properties)), slices.Sorted(maps.Keys(want)); !slices.Equal(have, want) {
			t.Errorf("the schema has the keys %q, want %q", have, want)
		}
	}
	check(schema, new(Settings).fields())
	check(schema.Properties["limits"], new(Limits).fields())
	check(schema.Definitions["package"], fieldsOf(reflect.ValueOf(new(catalog.Description)).Elem()))
	check(schema.Definitions["type"], fieldsOf(reflect.ValueOf(new(catalog.TypeDescription)).Elem()))
	check(schema.Definitions["function"], fieldsOf(reflect.ValueOf(new(catalog.FuncDescription)).Elem()))
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("catalog:\n  a.b/c:\n    functions:\n      F(ctx, f): {under: 'Timeout{limit: 3*s}', does: f(ctx)}")
	f.Fuzz(func(t *testing.T, content string) {
		if s, err := parse("f.yaml", []byte(content)); err == nil && min(s.Limits.Attempts, s.Limits.Slots) < 1 {
			t.Errorf("accepted the limits %+v", s.Limits)
		}
	})
}
