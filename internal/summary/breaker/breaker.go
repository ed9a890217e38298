// Package breaker recognises home-made circuit breakers.
package breaker

import "github.com/resillint/resillint/internal/summary/body"

// Mark records what f does.
func Mark(*body.Function) {}
