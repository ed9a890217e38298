package driver

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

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
	Facts     store.Digest // their key in the store
	Uses      []use
}

// A use says which facts of another package went into a record.
type use struct {
	Package string       // id
	Facts   store.Digest // of all its facts at the time
	Names   []string     // of those that were asked for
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
		uses = append(uses, use{p.ID, s.units[p.ID].facts.digest(), slices.Sorted(maps.Keys(names))})
	}
	slices.SortFunc(uses, func(a, b use) int { return strings.Compare(a.Package, b.Package) })
	return uses
}

// save stores the outcome of a complete analysis.
func (r *run) save(key store.Digest, u *unit, facts *packageFacts) {
	if r.store != nil && len(u.problems) == 0 && !r.incomplete.Load() {
		u.record.Facts = facts.digest()
		store.Put(r.store, u.record.Facts, new(facts.encoded()))
		store.Put(r.store, key, u.record)
	}
}

// restore fills in u from a stored record, and reports whether it could: the
// facts that went into the record must be unchanged. The record's key ensures
// that they belong to finished packages.
func (r *run) restore(key store.Digest, u *unit, stored *record) bool {
	outdated := false
	for i, use := range stored.Uses {
		other := r.units[use.Package]
		if other == nil || other.facts == nil {
			return false
		}
		if now := other.facts.digest(); now != use.Facts {
			facts, firstParty := other.facts.(*packageFacts)
			if !firstParty || !facts.agree(r.storedFacts(use.Facts), use.Names) {
				return false
			}
			stored.Uses[i].Facts, outdated = now, true
		}
	}
	facts := r.storedFacts(stored.Facts)
	if facts == nil {
		return false
	}
	if outdated { // spare the next run the comparison
		store.Put(r.store, key, stored)
	}
	u.record, u.facts = stored, facts
	return true
}

// storedFacts returns the facts with the given digest, or nil. Importers
// that compare with the same earlier facts share the work of decoding them.
func (r *run) storedFacts(digest store.Digest) *packageFacts {
	fetch, _ := r.fetched.LoadOrStore(digest, sync.OnceValue(func() *packageFacts {
		encoded := store.Get[encodedFacts](r.store, digest)
		if encoded == nil {
			return nil
		}
		return &packageFacts{
			table:   sync.OnceValue(encoded.decode),
			encoded: func() encodedFacts { return *encoded },
			sum:     func() store.Digest { return digest },
		}
	}))
	return fetch.(func() *packageFacts)()
}
