// Package resillint carries the source of the passes, from which "resillint gopls" builds a gopls.
// The analyzers themselves are in the packages under passes.
package resillint

import "embed"

// Source lets a binary rebuild exactly its own passes, however it was installed.
//
//go:embed go.mod go.sum internal passes
var Source embed.FS
