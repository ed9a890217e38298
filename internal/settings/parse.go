package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/resillint/resillint/internal/spelling"
)

// version is the latest format. Every later release reads all earlier ones.
const version = 1

// A decoder stores one YAML value.
type decoder func(*yaml.Node) error

// fields say where the value of each key of a mapping goes.
type fields map[string]decoder

func (s *Settings) fields() fields {
	return fields{
		"version": checkVersion,
		"strict":  scalar(&s.Strict, "true or false"),
		"enable":  names(&s.Enable),
		"disable": names(&s.Disable),
		"exclude": list(s.addPattern),
		"limits":  s.Limits.fields().decode,
	}
}

func (l *Limits) fields() fields {
	return fields{
		"attempts":      positive(&l.Attempts),
		"channel-slots": positive(&l.Slots),
		"channel-bytes": positive(&l.Bytes),
		"request-bytes": positive(&l.RequestBytes),
	}
}

func parse(name string, content []byte) (*Settings, error) {
	s := &Settings{Path: name, Limits: DefaultLimits, content: content}
	documents := yaml.NewDecoder(bytes.NewReader(content))
	for seen := false; ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		root := document.Content[0]
		if isNull(root) {
			continue
		}
		if seen {
			return nil, fmt.Errorf("%s:%w", name, errorAt(root, `a second document; remove the "---" above it`))
		}
		seen = true
		if err := s.fields().decode(root); err != nil {
			return nil, fmt.Errorf("%s:%w", name, err)
		}
	}
}

func errorAt(n *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%d: %s", n.Line, fmt.Sprintf(format, args...))
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

func (f fields) decode(n *yaml.Node) error {
	if n.Kind != yaml.MappingNode {
		return errorAt(n, `want lines of the form "key: value"`)
	}
	// A file from a later release should be refused for its version, and not for a new key.
	pairs := slices.Collect(slices.Chunk(n.Content, 2))
	if at := slices.IndexFunc(pairs, func(pair []*yaml.Node) bool { return strings.EqualFold(pair[0].Value, "version") }); at > 0 {
		pairs[0], pairs[at] = pairs[at], pairs[0]
	}
	lines := make(map[string]int)
	for _, pair := range pairs {
		key, value := pair[0], pair[1]
		name := strings.ToLower(key.Value)
		if f[name] == nil {
			return errorAt(key, "unknown key %q; did you mean %q?", key.Value, spelling.Nearest(name, slices.Sorted(maps.Keys(f))))
		}
		if line, again := lines[name]; again {
			return errorAt(key, "%q is also set on line %d", key.Value, line)
		}
		lines[name] = key.Line
		if value.Kind == yaml.AliasNode {
			value = value.Alias
		}
		if isNull(value) {
			continue
		}
		if err := f[name](value); err != nil {
			return err
		}
	}
	return nil
}

func scalar[T bool | int64 | string](to *T, want string) decoder {
	return func(n *yaml.Node) error {
		if n.Decode(to) != nil {
			return errorAt(n, "want %s%s", want, have(n))
		}
		return nil
	}
}

func have(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode {
		return ""
	}
	return fmt.Sprintf(", have %q", n.Value)
}

func positive(to *int64) decoder {
	return func(n *yaml.Node) error {
		// Decode would round 2.5 down, and read 010 as 8.
		if n.ShortTag() != "!!int" || strings.HasPrefix(n.Value, "0") || n.Decode(to) != nil || *to < 1 {
			return errorAt(n, "want a whole number of at least 1%s", have(n))
		}
		return nil
	}
}

func checkVersion(n *yaml.Node) error {
	var v int64
	if err := positive(&v)(n); err != nil {
		return err
	}
	if v > version {
		return errorAt(n, "the file has version %d, and this resillint reads up to %d; upgrade resillint", v, version)
	}
	return nil
}

// list decodes a sequence, or a single value as a sequence of one.
func list(item decoder) decoder {
	return func(n *yaml.Node) error {
		if n.Kind != yaml.SequenceNode {
			return item(n)
		}
		for _, element := range n.Content {
			if isNull(element) {
				continue
			}
			if err := item(element); err != nil {
				return err
			}
		}
		return nil
	}
}

func names(to *[]Name) decoder {
	return list(func(n *yaml.Node) error {
		var text string
		err := scalar(&text, "a pass or rule")(n)
		for name := range strings.SplitSeq(text, ",") {
			*to = append(*to, Name{strings.TrimSpace(name), n.Line})
		}
		return err
	})
}

func (s *Settings) addPattern(n *yaml.Node) error {
	var text string
	if err := scalar(&text, "a path")(n); err != nil {
		return err
	}
	// People also write paths as Windows and the go command do.
	pattern := path.Clean(strings.NewReplacer(`\`, "/", "...", "**").Replace(strings.TrimSpace(text)))
	if !strings.Contains(strings.TrimRight(text, `/\`), "/") && !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern // as in .gitignore, a bare name matches at any depth
	}
	pattern = strings.TrimPrefix(pattern, "/")
	if !doublestar.ValidatePattern(pattern) || strings.HasPrefix(text, "!") || strings.HasPrefix(pattern, "../") || pattern == "**/." {
		return errorAt(n, "want a path or glob below the file's folder%s", have(n))
	}
	s.exclude = append(s.exclude, pattern)
	return nil
}
