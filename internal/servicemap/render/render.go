// Package render writes a service's map as a tree, as JSON, or as a web page.
package render

import (
	"encoding/json"
	"io"

	"github.com/resillint/resillint/internal/servicemap"
)

// JSON writes the map for other programs.
func JSON(w io.Writer, m *servicemap.Map) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(m)
}
