// Package permit recognises permits.
package permit

import "github.com/resillint/resillint/internal/summary/body"

// Mark records what f does.
func Mark(*body.Function) {}
