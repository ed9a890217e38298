package driver

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver/store"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/settings"
)

// A record is what remains of a first-party package once it is analysed.
//
// Its key covers the package's source and settings and the types of its
// imports, but not their facts. Those are checked against Uses, so that an
// edit redoes only the importers that used a fact which it changed.
type record struct {
	Matched   bool // all the analyzers ran, and not only those with facts
	Findings  []finding.Finding
	Truncated []Function
	Facts     encodedFacts
	Uses      []use
}

// A use says which facts of another package went into a record.
type use struct {
	Package string       // id
	All     store.Digest // of all its facts
	// For a first-party package, the facts that were asked for:
	Names  []string
	Digest store.Digest
}

// storable reports whether a record can hold all the facts of the analyzers.
func storable(analyzers []*analysis.Analyzer) bool {
	for _, a := range withRequired(analyzers) {
		for _, fact := range a.FactTypes {
			if reflect.TypeOf(fact) != summaryKind {
				return false
			}
		}
	}
	return true
}

// lookUp returns the key of u's record, and the record if one is stored.
func (r *run) lookUp(u *unit) (store.Digest, *record, error) {
	key := new(store.Key).Add("record", r.Salt)
	if u.Module == nil || u.Module.Version == "" {
		s, err := settings.ForDir(u.Dir)
		if err != nil {
			return store.Digest{}, nil, err
		}
		key.AddDigest(s.Digest(u.Dir))
	}
	if r.store == nil {
		return store.Digest{}, nil, nil
	}
	key.AddDigest(r.loader.ContentDigest(u.Package))
	for _, a := range r.Analyzers {
		key.Add(a.Name)
	}
	for _, p := range u.Imports {
		key.AddDigest(r.loader.TypesDigest(p))
	}
	stored := store.Get[record](r.store, key.Sum())
	if stored != nil && !stored.Matched && !u.DepOnly {
		stored = nil
	}
	return key.Sum(), stored, nil
}

// uses lists the facts that the session imported.
func (s *session) uses() []use {
	var uses []use
	for p, names := range s.asked {
		facts := s.units[p.ID].facts
		u := use{Package: p.ID, All: facts.digest()}
		if facts, ok := facts.(*packageFacts); ok {
			u.Names = slices.Sorted(maps.Keys(names))
			u.Digest = facts.digestOf(u.Names)
		}
		uses = append(uses, u)
	}
	slices.SortFunc(uses, func(a, b use) int { return strings.Compare(a.Package, b.Package) })
	return uses
}

// holds reports whether the facts that went into a record are unchanged.
// The record's key ensures that they belong to finished packages.
func (r *run) holds(stored *record) bool {
	for _, use := range stored.Uses {
		u := r.units[use.Package]
		if u == nil || u.facts == nil {
			return false
		}
		if u.facts.digest() == use.All {
			continue
		}
		if facts, ok := u.facts.(*packageFacts); !ok || facts.digestOf(use.Names) != use.Digest {
			return false
		}
	}
	return true
}
