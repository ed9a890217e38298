package driver

import (
	"crypto/sha256"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver/store"
	"github.com/resillint/resillint/internal/summary"
)

// A factSource gives importers the facts of one package.
type factSource interface {
	// fact returns the fact of the given type on the named object, or nil.
	fact(name string, kind reflect.Type) analysis.Fact
	// digest stands for all the package's facts.
	digest() store.Digest
}

var summaryKind = reflect.TypeFor[*summary.Fact]()

type namedFact struct {
	name string
	kind reflect.Type
}

// A factTable holds facts. A nil entry says that there is known to be none.
type factTable map[namedFact]analysis.Fact

// encodedFacts is a table of summaries as it is stored.
type encodedFacts struct {
	Names   []string // of the facts in Data
	Data    []byte
	Without []string // the names known to have no fact
}

// encode encodes a table that holds only summaries. Equal tables give equal results.
func (t factTable) encode() encodedFacts {
	var (
		e     encodedFacts
		facts []*summary.Fact
	)
	for _, key := range slices.SortedFunc(maps.Keys(t), func(a, b namedFact) int { return strings.Compare(a.name, b.name) }) {
		if fact, ok := t[key].(*summary.Fact); ok {
			e.Names, facts = append(e.Names, key.name), append(facts, fact)
		} else {
			e.Without = append(e.Without, key.name)
		}
	}
	e.Data = summary.EncodeFacts(facts)
	return e
}

func (e encodedFacts) decode() factTable {
	facts, err := summary.DecodeFacts(e.Data)
	if err != nil {
		// The store has checked that these are the bytes that this executable encoded.
		panic(err)
	}
	t := make(factTable)
	for i, fact := range facts {
		t[namedFact{e.Names[i], summaryKind}] = fact
	}
	for _, name := range e.Without {
		t[namedFact{name, summaryKind}] = nil
	}
	return t
}

func (e encodedFacts) digest() store.Digest {
	return new(store.Key).Add("facts").Add(e.Names...).AddDigest(sha256.Sum256(e.Data)).Sum()
}

// packageFacts are the facts of a first-party package. They start out either
// as a table or encoded, and are converted only if that is needed.
type packageFacts struct {
	table   func() factTable
	encoded func() encodedFacts
	sum     func() store.Digest
}

func freshFacts(t factTable) *packageFacts {
	encoded := sync.OnceValue(t.encode)
	return &packageFacts{
		table:   func() factTable { return t },
		encoded: encoded,
		sum:     sync.OnceValue(func() store.Digest { return encoded().digest() }),
	}
}

func (f *packageFacts) fact(name string, kind reflect.Type) analysis.Fact {
	return f.table()[namedFact{name, kind}]
}

func (f *packageFacts) digest() store.Digest { return f.sum() }

// agree reports whether f and g, which may be nil, have the same summaries of the given names.
func (f *packageFacts) agree(g *packageFacts, names []string) bool {
	digestOf := func(facts *packageFacts) store.Digest {
		some := make(factTable)
		for _, name := range names {
			some[namedFact{name, summaryKind}] = facts.fact(name, summaryKind)
		}
		return some.encode().digest()
	}
	return g != nil && digestOf(f) == digestOf(g)
}
