// Package failure recognises what a function does with errors.
package failure

import "github.com/resillint/resillint/internal/summary/body"

// Mark records what f does.
func Mark(*body.Function) {}
