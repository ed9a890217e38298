package settings

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/resillint/resillint/internal/spelling"
)

// A decoder stores one YAML value. Its errors begin with the line.
type decoder func(*yaml.Node) error

// fields say where the value of each key of a mapping goes.
type fields map[string]decoder

func errorAt(n *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%d: %s", n.Line, fmt.Sprintf(format, args...))
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

// optional decodes a value, unless it was left empty.
func (d decoder) optional(n *yaml.Node) error {
	if n.Kind == yaml.AliasNode {
		// An alias can stand for far more than the file holds.
		return errorAt(n, "write the value out; aliases such as *%s are not supported", n.Value)
	}
	if isNull(n) {
		return nil
	}
	return d(n)
}

// mapping decodes each key and value of a mapping in turn.
func mapping(each func(key, value *yaml.Node) error) decoder {
	return func(n *yaml.Node) error {
		if n.Kind != yaml.MappingNode {
			return errorAt(n, `want lines of the form "key: value"%s`, have(n))
		}
		lines := make(map[string]int)
		for pair := range slices.Chunk(n.Content, 2) {
			key := pair[0]
			if line, again := lines[key.Value]; again {
				return errorAt(key, "%q is also set on line %d", key.Value, line)
			}
			lines[key.Value] = key.Line
			if err := each(key, pair[1]); err != nil {
				return err
			}
		}
		return nil
	}
}

func (f fields) decode(n *yaml.Node) error {
	if n.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(n.Content, 2) {
			pair[0].Value = strings.ToLower(pair[0].Value)
		}
	}
	return mapping(func(key, value *yaml.Node) error {
		if field := f[key.Value]; field != nil {
			return field.optional(value)
		}
		keys := slices.Sorted(maps.Keys(f))
		if nearest, similar := spelling.Nearest(key.Value, keys); similar {
			return errorAt(key, "unknown key %q; did you mean %q?", key.Value, nearest)
		}
		return errorAt(key, "unknown key %q; choose from %s", key.Value, strings.Join(keys, ", "))
	})(n)
}

// scalar decodes into the string or bool that to points at.
func scalar(to any, want string) decoder {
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
		// The YAML library would round 2.5 down, and read 010 as 8.
		var err error
		if *to, err = strconv.ParseInt(strings.ReplaceAll(n.Value, "_", ""), 10, 64); err != nil || *to < 1 {
			return errorAt(n, "want a whole number of at least 1%s", have(n))
		}
		return nil
	}
}

// list decodes a sequence, or a single value as a sequence of one.
func list(item decoder) decoder {
	return func(n *yaml.Node) error {
		if n.Kind != yaml.SequenceNode {
			return item(n)
		}
		for _, element := range n.Content {
			if err := item.optional(element); err != nil {
				return err
			}
		}
		return nil
	}
}
