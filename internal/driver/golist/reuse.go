package golist

import (
	"context"
	"go/build"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/resillint/resillint/internal/driver/store"
)

// A listing is the go command's answer to a query, with a digest of what it rested on.
type listing struct {
	Packages []Package
	Survey   store.Digest
}

// List returns the packages that q matches and all that they import, each
// after its imports. It is an error if q matches none.
//
// After an edit to a function body, asking the go command would take longer
// than all the rest. So its answer is reused while nothing that it read has
// changed. The caller runs keep, when it likes, to store a new answer.
func List(ctx context.Context, q Query, env Env, s *store.Store) (packages []*Package, keep func(), err error) {
	if s == nil || !reusable(q, env) {
		listed, err := listAll(ctx, q)
		return link(listed), func() {}, err
	}
	key := new(store.Key).Add("listing", string(env.all), q.Dir, q.Tags, strconv.FormatBool(q.Tests)).Add(q.Patterns...).Sum()
	if old := store.Get[listing](s, key); old != nil && newSurvey(q, env, old.Packages).digest == old.Survey {
		return link(old.Packages), func() {}, nil
	}

	const clockTick = 50 * time.Millisecond // by which a file's time may lag
	start := time.Now().Add(-clockTick)
	listed, err := listAll(ctx, q)
	return link(listed), func() {
		// An error may pass with no change here, as when a download succeeds.
		if slices.ContainsFunc(listed, func(p Package) bool { return p.Error != nil }) {
			return
		}
		if found := newSurvey(q, env, listed); found.newest.Before(start) {
			store.Put(s, key, &listing{listed, found.digest})
		}
	}, err
}

// reusable reports whether a survey covers all that the answer to q depends on.
func reusable(q Query, env Env) bool {
	namesFolders := func(pattern string) bool {
		return (build.IsLocalImport(pattern) || filepath.IsAbs(pattern)) && !strings.HasSuffix(pattern, ".go")
	}
	return len(q.Overlay) == 0 && env.loneModule() != "" &&
		!strings.Contains(env.GOFLAGS, "-overlay") && !strings.Contains(env.GOFLAGS, "-modfile") &&
		!slices.ContainsFunc(q.Patterns, func(pattern string) bool { return !namesFolders(pattern) })
}
