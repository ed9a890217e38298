package model

import "github.com/cespare/xxhash/v2"

// Equal reports whether two terms say the same. Two unknown values are Equal.
func Equal(a, b *Term) bool { return a.Hash == b.Hash }

// Same reports whether two terms are known to stand for one value, such as
// one channel or semaphore, whatever has been stored in it meanwhile.
func Same(a, b *Term) bool {
	id := a.Identity()
	return id != 0 && id == b.Identity()
}

// Identity returns a number that the terms for one value share, or 0.
func (t *Term) Identity() uint64 {
	switch t.Kind {
	case Unknown, Zero:
		return t.Serial
	case Boxed:
		return t.Args[0].Identity()
	case Selection:
		return mix(t.Args[0].Identity(), hashString(t.Name))
	case Object:
		if t.Origin != nil && t.Origin.Identity() != 0 {
			return t.Origin.Identity()
		}
		if len(t.Args) > 0 {
			return t.Args[0].Identity()
		}
		return mix(t.Site.hash(), t.Serial+hashString(t.Name))
	}
	return t.Hash
}

// Lasting reports whether t exists before the function that holds it is
// called: it is reached from a parameter or a package variable.
func (t *Term) Lasting() bool {
	switch t.Kind {
	case Parameter, Global:
		return true
	case Selection, Boxed:
		return t.Args[0].Lasting()
	case Object:
		return !t.Has(Copied) && (t.Origin != nil || len(t.Args) > 0 && t.Args[0].Lasting())
	}
	return false
}

// Hashes travel in facts, so they must be the same in every process.

func hashString(s string) uint64 {
	if s == "" {
		return 0
	}
	return xxhash.Sum64String(s)
}

func mix(h, x uint64) uint64 {
	h = (h<<23 | h>>41) + x + 1
	h *= 0x9e3779b97f4a7c15
	return h ^ h>>29
}

func (s *Site) hash() uint64 {
	if s == nil {
		return 0
	}
	return s.Hash
}

func (fn *Func) hash() uint64 {
	if fn == nil {
		return 0
	}
	return mix(hashString(fn.Name), fn.Site.hash())
}
