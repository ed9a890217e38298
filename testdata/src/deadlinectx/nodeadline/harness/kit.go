package harness

import "testing"

func Workspace(t testing.TB) string { return t.TempDir() }
