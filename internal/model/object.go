package model

import (
	"cmp"
	"slices"
	"strconv"
)

// Copied marks a new object that began as a copy of a lasting one.
const Copied Key = ".copied"

// Get returns a field, element or property of t.
func (t *Term) Get(key Key) *Term {
	if key == unboxed && !t.symbolic() {
		return t.Unbox()
	}
	switch t.Kind {
	case Object:
		if i := t.index(key); i >= 0 {
			return t.Fields[i].Value
		}
		switch {
		case len(t.Args) > 0:
			return t.Args[0].Get(key)
		case key.isProperty():
			return Anything
		}
		return t.blankPart(Zero, key)
	case Zero, Unknown:
		return t.blankPart(t.Kind, key)
	case Boxed:
		return t.Args[0].Get(key)
	case List, Closure:
		if key == Element {
			return Either(t.Args...)
		}
		if i, err := strconv.Atoi(string(key)); err == nil && i >= 0 && i < len(t.Args) {
			return t.Args[i]
		}
	case Choice:
		// Nothing is selected from nil.
		return Either(mapTerms(slices.DeleteFunc(slices.Clone(t.Args), (*Term).IsZero), func(a *Term) *Term { return a.Get(key) })...)
	case Parameter, Global, Selection, Computed:
		return t.selection(key)
	}
	return Anything
}

// Has reports whether t is an object that itself holds key.
func (t *Term) Has(key Key) bool {
	return t.Unbox().index(key) >= 0
}

func (t *Term) symbolic() bool {
	return t.Kind == Parameter || t.Kind == Global || t.Kind == Selection || t.Kind == Computed
}

func (t *Term) selection(key Key) *Term {
	// Recursion over a linked structure would select for ever.
	const longestChain = 10
	chain := 0
	for u := t; u.Kind == Selection; u = u.Args[0] {
		chain++
	}
	if chain == longestChain {
		return Anything
	}
	return finish(&Term{Kind: Selection, Name: string(key), Args: []*Term{t}})
}

// blankPart returns a part of t that has an identity but no contents, as
// a WaitGroup in a new struct does.
func (t *Term) blankPart(kind Kind, key Key) *Term {
	if id := t.Identity(); id != 0 {
		return finish(&Term{Kind: kind, Serial: mix(id, hashString(string(key)))})
	}
	return t
}

// index returns the place of key among the fields, or -1. Most objects have
// few, and keys of unequal length are told apart without being read.
func (t *Term) index(key Key) int {
	return slices.IndexFunc(t.Fields, func(f Field) bool { return f.Key == key })
}

// With returns t after value has been stored under key.
func (t *Term) With(key Key, value *Term) *Term {
	switch t.Kind {
	case Boxed:
		return Box(t.Args[0].With(key, value), t.Methods)
	case Choice:
		return Either(mapTerms(t.Args, func(a *Term) *Term { return a.With(key, value) })...)
	case List:
		i, err := strconv.Atoi(string(key))
		if err != nil || i < 0 || i >= len(t.Args) {
			return Anything
		}
		elems := slices.Clone(t.Args)
		elems[i] = value
		return ListOf(elems...)
	case Object:
		u := *t
		if i, ok := slices.BinarySearchFunc(t.Fields, key.Is(value), compareFields); ok {
			u.Fields = slices.Clone(t.Fields)
			u.Fields[i].Value = value
		} else {
			u.Fields = slices.Concat(t.Fields[:i], []Field{{key, value}}, t.Fields[i:])
		}
		return finish(&u)
	}
	return finish(&Term{Kind: Object, Args: []*Term{t}, Fields: []Field{{key, value}}})
}

// WithAll is like With for each of fields, which are sorted by key.
func (t *Term) WithAll(fields []Field) *Term {
	if len(fields) < 2 || t.Kind == Boxed || t.Kind == Choice || t.Kind == List {
		for _, f := range fields {
			t = t.With(f.Key, f.Value)
		}
		return t
	}
	u := Term{Kind: Object, Args: []*Term{t}}
	if t.Kind == Object {
		u = *t
	}
	u.Fields = slices.Concat(fields, u.Fields)
	slices.SortStableFunc(u.Fields, compareFields)
	u.Fields = slices.CompactFunc(u.Fields, func(a, b Field) bool { return a.Key == b.Key })
	return finish(&u)
}

func compareFields(a, b Field) int { return cmp.Compare(a.Key, b.Key) }

// FoundIn returns what t, a value that some other function stored in origin,
// says about origin. The parts that depended on that function's parameters
// become selections from origin, and so do those that changing accepts.
// A substitution that reveals origin replaces the whole.
func (t *Term) FoundIn(origin *Term, changing func(Class, Key) bool) *Term {
	const deepest = 8
	return t.foundIn(origin, changing, deepest)
}

func (t *Term) foundIn(origin *Term, changing func(Class, Key) bool, depth int) *Term {
	part := func(p *Term, key Key) *Term {
		if p.Kind == Zero || p.Kind == Integer || p.Kind == Text {
			return p
		}
		return p.foundIn(origin.Get(key), changing, depth-1)
	}
	u := *t
	switch {
	case !t.Open && !t.Fresh && t.Kind != Unknown:
		return t
	case depth == 0:
		return origin
	case t.Kind == Object:
		u.Origin, u.Fields = origin, slices.Clone(t.Fields)
		if len(t.Args) > 0 && t.Args[0].Kind != Zero {
			u.Args = []*Term{origin}
		}
		for i, f := range t.Fields {
			if changing != nil && changing(t.Class(), f.Key) {
				u.Fields[i].Value = origin.Get(f.Key)
			} else {
				u.Fields[i].Value = part(f.Value, f.Key)
			}
		}
		u.Fields = slices.DeleteFunc(u.Fields, func(f Field) bool { return f.Key == Copied }) // once stored, a copy lasts
	case t.Kind == List || t.Kind == Closure:
		u.Args = slices.Clone(t.Args)
		for i, a := range t.Args {
			u.Args[i] = part(a, Index(i))
		}
	case t.Kind == Boxed:
		return Box(part(t.Args[0], unboxed), t.Methods)
	case t.Kind == Choice:
		// An optional part, such as a limiter, is described by the one it is when present.
		if set := slices.DeleteFunc(slices.Clone(t.Args), (*Term).IsZero); len(set) == 1 && set[0].Kind == Object {
			return set[0].foundIn(origin, changing, depth)
		}
		return origin
	default:
		return origin
	}
	return finish(&u)
}
