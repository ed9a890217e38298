package explain

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/suite"
)

var update = flag.Bool("update", false, "rewrite docs/rules and the schema's list of rules")

const (
	rulesDir   = "../../docs/rules"
	schemaFile = "../../docs/resillint.schema.json"
	regenerate = "go test ./internal/explain -update"
	header     = "<!-- Generated from the pages beside the rules by \"" + regenerate + "\". Do not edit. -->\n\n"
)

// generate returns the contents of docs/rules.
func generate(t *testing.T) fstest.MapFS {
	docs := make(fstest.MapFS)
	add := func(f *rule.Family, r *rule.Rule) *rule.Page {
		page, err := f.Page(r)
		if err != nil {
			t.Fatal(err)
		}
		note := "On by default."
		if r.Strict {
			note = fmt.Sprintf("Strict: off unless you pass `-strict` or `-enable %s`.", r.Name)
		}
		docs[f.PagePath(r)] = &fstest.MapFile{Data: fmt.Appendf(nil, "%s# %s\n\n%s\n\n%s", header, title(f, r), note, page.Markdown)}
		return page
	}
	add(suite.Families[0], rule.Directive)

	index := []byte(header + "# Rules\n\nA strict rule is off unless you [turn it on](../settings.md). " +
		"Every pass also reports [malformed and unused ignore directives](directive.md).\n")
	for _, f := range suite.Families {
		index = fmt.Appendf(index, "\n## %s\n\nThese rules %s.\n\n| Rule | Level | Reports |\n|---|---|---|\n", f.Name, f.Summary)
		for _, r := range f.Rules {
			summary := strings.ReplaceAll(add(f, r).Summary, "|", `\|`)
			index = fmt.Appendf(index, "| [%s](%s) | %s | %s |\n", r.Name, f.PagePath(r), level(r), summary)
		}
	}
	docs["README.md"] = &fstest.MapFile{Data: index}
	return docs
}

func TestDocsAreCurrent(t *testing.T) {
	want := generate(t)
	if *update {
		if err := os.RemoveAll(rulesDir); err != nil {
			t.Fatal(err)
		}
		if err := os.CopyFS(rulesDir, want); err != nil {
			t.Fatal(err)
		}
	}
	for name, file := range want {
		if have, _ := fs.ReadFile(os.DirFS(rulesDir), name); !bytes.Equal(have, file.Data) {
			t.Errorf("docs/rules/%s is out of date; run %s", name, regenerate)
		}
	}
	err := fs.WalkDir(os.DirFS(rulesDir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && want[name] == nil {
			t.Errorf("docs/rules/%s describes no rule; run %s", name, regenerate)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestSchemaListsEveryRule(t *testing.T) {
	names := []string{"all"}
	for _, f := range suite.Families {
		names = append(names, f.Name)
	}
	for f, r := range suite.Families.All() {
		names = append(names, f.ID(r), r.Name)
	}
	list, err := json.MarshalIndent(names, "      ", "  ")
	if err != nil {
		t.Fatal(err)
	}
	have, err := os.ReadFile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	want := regexp.MustCompile(`\[\s*"all"[^\]]*\]`).ReplaceAllLiteral(have, list)
	if *update {
		if err := os.WriteFile(schemaFile, want, 0o666); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(have, want) || !bytes.Contains(have, list) {
		t.Errorf("the schema's list of rules is out of date; run %s", regenerate)
	}
}
