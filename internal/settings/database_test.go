package settings_test

import (
	"path/filepath"
	"testing"

	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/internal/testtree"
)

func TestANetworkDriverChangesTheDigest(t *testing.T) {
	const mod = "-- go.mod --\nmodule m\n\nrequire modernc.org/sqlite v1.46.1\n"
	root := testtree.New(t, mod)
	dir := filepath.Join(root, "store")
	s, err := settings.ForDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	before := s.Digest(dir)
	testtree.Write(t, root, mod+"require github.com/lib/pq v1.10.9\n")
	if s.Digest(dir) == before {
		t.Error("the digest is unchanged, so cached results would hide findings on SQL calls")
	}
}
