package catalog_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

const tableHead = `# Libraries

<!-- Written by "go test ./internal/catalog -update". -->

resillint knows these packages from its [catalog](../internal/catalog/data), with their defaults and what they make of zero. It works
out other libraries, and your own helpers, from their code. You can [describe more](settings.md#your-own-entry-points-and-wrappers).

A version in the last column means that a test holds each entry against that version's signatures. The other packages are not
available as modules, or are too heavy for the tests.

| Package | Known for | Checked |
|---|---|---|
`

var topics = map[model.Class]string{
	model.Entry: "entry points", model.Retry: "retries", model.Breaker: "breakers", model.Circuit: "breakers",
	model.Timeout: "timeouts", model.Fallback: "fallbacks", model.Permit: "permits", model.Acquire: "permits",
	model.Goroutine: "goroutines", model.Enqueue: "queues", model.Derived: "contexts",
}

func topicsOf(l *catalog.Library, source string) string {
	set := make(map[string]bool)
	note := func(t *model.Term) bool {
		if set[topics[t.Class()]] = true; t.Class().Remote() {
			set["remote calls"] = true
		}
		return false
	}
	for _, entries := range l.Functions {
		if fn := entries[0].Summary(); fn != nil {
			for _, result := range fn.Results {
				result.Contains(note)
			}
			for _, e := range fn.Effects {
				note(e.Op)
				for layer := range e.Path.Layers() {
					layer.Contains(note)
				}
			}
		}
	}
	for _, t := range l.Types {
		set["entry points"] = set["entry points"] || t.Request
	}
	set["errors"] = strings.Contains(source, "errors:")
	maps.DeleteFunc(set, func(topic string, known bool) bool { return topic == "" || !known })
	return strings.Join(slices.Sorted(maps.Keys(set)), ", ")
}

func TestTableOfLibraries(t *testing.T) {
	const page, modules = "../../docs/libraries.md", "../../testdata/src/go.mod"
	data, err := os.ReadFile(modules)
	if err != nil {
		t.Fatal(err)
	}
	fixtures, err := modfile.Parse(modules, data, nil)
	if err != nil {
		t.Fatal(err)
	}
	all, texts, notes := libraries(t), sources(t), unchecked(t)
	table := tableHead
	for _, path := range slices.Sorted(maps.Keys(all)) {
		checked, longest := "Go "+fixtures.Go.Version, 0
		for _, required := range fixtures.Require {
			if strings.HasPrefix(path+"/", required.Mod.Path+"/") && len(required.Mod.Path) > longest {
				checked, longest = required.Mod.Version, len(required.Mod.Path)
			}
		}
		if note, ok := notes[path]; ok {
			checked = note
		}
		if known := topicsOf(all[path], texts[path]); known != "" {
			table += fmt.Sprintf("| `%s` | %s | %s |\n", path, known, checked)
		}
	}
	if flag.Lookup("update").Value.String() == "true" { // package ruletest defines the flag
		if err := os.WriteFile(page, []byte(table), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(page); err != nil || string(written) != table {
		t.Errorf("%s is out of date; -update rewrites it (%v)", page, err)
	}
}
