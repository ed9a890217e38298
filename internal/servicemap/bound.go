package servicemap

import (
	"math"

	"github.com/resillint/resillint/internal/model"
)

// A Bound is the worst case of a count, or of a duration in nanoseconds.
type Bound struct {
	Kind BoundKind `json:"kind"`
	// Value is the bound if it is Known. Otherwise it is what the known parts add up to.
	Value int64 `json:"value"`
}

// A BoundKind says how much is known of a Bound. A later kind prevails in a sum.
type BoundKind int

const (
	Known BoundKind = iota
	Unknown
	Unbounded
)

func (k BoundKind) String() string { return [...]string{"known", "unknown", "unbounded"}[k] }

// MarshalText implements encoding.TextMarshaler.
func (k BoundKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

var (
	unknown   = Bound{Kind: Unknown}
	unbounded = Bound{Kind: Unbounded}
)

func exactly(n int64) Bound { return Bound{Value: n} }

// boundOf returns the largest value that t may have.
func boundOf(t *model.Term) Bound {
	var b Bound
	for _, alt := range t.Alternatives() {
		n, ok := alt.Int()
		if !ok {
			return unknown
		}
		b = b.larger(exactly(n))
	}
	return b
}

// limitOf is like boundOf, for a limit that is absent when zero.
func limitOf(t *model.Term) Bound {
	for _, alt := range t.Alternatives() {
		if n, ok := alt.Int(); ok && n <= 0 {
			return unbounded
		}
	}
	return boundOf(t)
}

func (b Bound) plus(c Bound) Bound {
	if b.Value > math.MaxInt64-c.Value {
		return Bound{Kind: max(b.Kind, c.Kind, Unknown)} // too large to say
	}
	return Bound{max(b.Kind, c.Kind), b.Value + c.Value}
}

func (b Bound) times(c Bound) Bound {
	switch {
	case b == Bound{} || c == Bound{}:
		return Bound{}
	case b.Value > 0 && c.Value > math.MaxInt64/b.Value:
		return Bound{Kind: max(b.Kind, c.Kind, Unknown)}
	case c.Kind != Known:
		return Bound{max(b.Kind, c.Kind), b.Value * max(c.Value, 1)} // once is the known part
	}
	return Bound{b.Kind, b.Value * c.Value}
}

func (b Bound) larger(c Bound) Bound { return Bound{max(b.Kind, c.Kind), max(b.Value, c.Value)} }

// cappedAt returns b under a limit. A limit that is unknown can only shorten it.
func (b Bound) cappedAt(limit Bound) Bound {
	switch {
	case limit.Kind == Known && (b.Kind != Known || b.Value > limit.Value):
		return limit
	case limit.Kind == Unknown && b.Kind != Known:
		return unknown
	}
	return b
}
