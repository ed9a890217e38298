// Package queue recognises queues and what feeds them.
package queue

import "github.com/resillint/resillint/internal/summary/body"

// Mark records what f does.
func Mark(*body.Function) {}
