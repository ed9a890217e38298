package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

// version is the latest format. Every later release reads all earlier ones.
const version = 1

func (s *Settings) fields() fields {
	return fields{
		"version": positive(new(int64)),
		"strict":  scalar(&s.Strict, "true or false"),
		"enable":  names(&s.Enable),
		"disable": names(&s.Disable),
		"exclude": list(s.addPattern),
		"catalog": mapping(s.addLibrary),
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
		// A file from a later release is refused for its version, and not for a new key.
		if err := cmp.Or(mapping(checkVersion)(root), s.fields().decode(root)); err != nil {
			return nil, fmt.Errorf("%s:%w", name, err)
		}
	}
}

func checkVersion(key, n *yaml.Node) error {
	var v int64
	if strings.EqualFold(key.Value, "version") && positive(&v)(n) == nil && v > version {
		return errorAt(n, "the file has version %d, and this resillint reads up to %d; upgrade resillint", v, version)
	}
	return nil
}

func names(to *[]Name) decoder {
	return list(func(n *yaml.Node) error {
		var text string
		err := scalar(&text, "a pass or rule")(n)
		for _, name := range SplitNames(text) {
			*to = append(*to, Name{name, n.Line})
		}
		return err
	})
}

// SplitNames returns the passes and rules in a list that commas or spaces separate.
func SplitNames(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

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
