// Package gate tells new findings from those that a baseline file or an
// earlier revision already had.
package gate

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
)

// A Baseline is a list of known findings.
type Baseline struct {
	dir     string // what the entries' paths are relative to
	entries []entry
}

// NewBaseline returns a baseline of findings, with paths relative to dir.
func NewBaseline(dir string, findings []finding.Finding, sources *finding.Sources) *Baseline {
	return &Baseline{dir, describe(dir, findings, sources)}
}

// A likeness picks the parts of an entry that two must share to be the same bug.
type likeness struct {
	key   func(entry) entry
	moved bool // the two may be in different files
}

// likenesses go from the closest to the loosest.
var likenesses = []likeness{
	// It is where it was.
	{key: func(e entry) entry { return entry{File: e.File, Function: e.Function, Statement: e.Statement} }},
	// The statement around it was edited.
	{key: func(e entry) entry { return entry{File: e.File, Function: e.Function, Code: e.Code} }},
	// Its function moved.
	{key: func(e entry) entry { return entry{Function: e.Function, Statement: e.Statement} }, moved: true},
	// Its function was renamed, or its statement moved.
	{key: func(e entry) entry { return entry{Statement: e.Statement} }, moved: true},
}

// Knows reports for each finding of a run whether the baseline accounts for
// it. An entry accounts for one, so a second copy of an old bug is new.
func (b *Baseline) Knows(result *driver.Result, sources *finding.Sources) []bool {
	current := describe(b.dir, result.Findings, sources)
	old, spent := make([]bool, len(current)), make([]bool, len(b.entries))
	for _, like := range likenesses {
		key := func(e entry) entry {
			k := like.key(e)
			k.Rule = e.Rule
			return k
		}
		waiting := map[entry][]int{}
		for i, e := range b.entries {
			if !spent[i] && (!like.moved || b.vacated(e, result.Files)) {
				waiting[key(e)] = append(waiting[key(e)], i)
			}
		}
		for i, e := range current {
			if old[i] {
				continue
			}
			if at := b.closest(e, waiting[key(e)], spent); at >= 0 {
				old[i], spent[at] = true, true
			}
		}
	}
	return old
}

// closest returns the unspent candidate of the least size that is not below
// e's, or -1. A bug that grew, from 9 attempts to 27, is new, and so is one
// with another cause.
func (b *Baseline) closest(e entry, candidates []int, spent []bool) int {
	best := -1
	for _, i := range candidates {
		size := b.entries[i].Size
		switch {
		case spent[i], size != 0 && size < e.Size, !sameCause(e, b.entries[i]):
		case size == e.Size:
			return i
		case best < 0 || size < b.entries[best].Size:
			best = i
		}
	}
	return best
}

// vacated reports whether an entry that matched nothing in its file has
// really left it. The file may instead lie outside this run.
func (b *Baseline) vacated(e entry, analysed map[string][sha256.Size]byte) bool {
	name := b.path(e)
	if _, ok := analysed[name]; ok {
		return true
	}
	_, err := os.Stat(name)
	return errors.Is(err, fs.ErrNotExist)
}

func (b *Baseline) path(e entry) string { return filepath.Join(b.dir, filepath.FromSlash(e.File)) }
