package catalog_test

import (
	"maps"
	"regexp"
	"strings"
	"testing"
)

// Properties need no declaration, so a misspelt one would be silently unknown.
// Each must have both a writer and a reader, in the catalog or in Go code.
func TestPropertiesAreWrittenAndRead(t *testing.T) {
	matches := func(pattern string, texts map[string]string) map[string]string {
		found, re := make(map[string]string), regexp.MustCompile(pattern)
		for name, text := range texts {
			for _, m := range re.FindAllStringSubmatch(text, -1) {
				found[m[1]] = name
			}
		}
		return found
	}
	code := readAll(t, "../..", ".go")
	expressions := make(map[string]string)
	for path, l := range libraries(t) {
		var parts []string
		for _, entries := range l.Functions {
			for _, e := range entries {
				parts = append(append(append(append(parts, e.Same), e.Returns...), e.Does...), e.Under...)
				for _, update := range e.Updates {
					parts = append(parts, update)
				}
			}
		}
		expressions[path] = regexp.MustCompile(`"[^"]*"`).ReplaceAllString(strings.Join(parts, "\n"), `""`)
	}
	const written, read = `[{,] ?([a-z]\w*):`, `[\w)\]]\.([a-z]\w*)`
	inGo := matches(`Key += "\.([a-z]\w*)"`, code)
	readers, writers := matches(read, sources(t)), matches(written, sources(t))
	maps.Copy(writers, matches(`context: x\.(\w+)`, sources(t))) // a caller supplies these
	for property, path := range matches(written, expressions) {
		if inGo[property] == "" && readers[property] == "" {
			t.Errorf("%s sets the property %q, which nothing reads", path, property)
		}
	}
	for property, path := range matches(read, expressions) {
		if inGo[property] == "" && writers[property] == "" {
			t.Errorf("%s reads the property %q, which nothing sets", path, property)
		}
	}
}
