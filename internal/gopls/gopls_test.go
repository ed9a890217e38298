package gopls

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The tests that build and run gopls are in the integration module.

func TestKeepsAnotherProgram(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, existing := range []string{self, "gopls.go", "."} {
		err := Install(t.Context(), existing, io.Discard, io.Discard)
		if err == nil || !strings.Contains(err.Error(), "resillint did not build it") {
			t.Errorf("-o %s: have error %v", existing, err)
		}
	}
}

func TestDefaultDestination(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GOBIN", dir)
	name, err := destination(t.Context(), "")
	if want := filepath.Join(dir, "resillint-gopls"); err != nil || strings.TrimSuffix(name, ".exe") != want {
		t.Errorf("have %q and error %v, want %q", name, err, want)
	}
}
