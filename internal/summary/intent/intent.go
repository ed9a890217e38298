// Package intent recognises why a context is used.
package intent

import "github.com/resillint/resillint/internal/summary/body"

// Mark records what f does.
func Mark(*body.Function) {}
