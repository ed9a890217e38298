// Package retry recognises home-made retries.
package retry

import "github.com/resillint/resillint/internal/summary/body"

// Mark records what f does.
func Mark(*body.Function) {}
