package model

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// A Term is what is known of a value. A pointer and what it points to are
// the same term. Terms are never nil and never change once built.
type Term struct {
	Kind Kind
	// Received is true of a value that a callee made with no help from its arguments, and that has not changed since.
	Received bool

	Number int64
	Name   string
	Args   []*Term
	Fields []Field // sorted by key

	Func    *Func    // of a Closure
	Methods []Method // of a Boxed value

	// An object is made at Site. Via is the call by which the function that
	// now holds it came by it, if it was made in a callee.
	Site, Via *Site
	// Origin names the field, package variable or captured variable in which
	// an object was found. Such an object outlives the call that uses it.
	Origin *Term
	// Serial tells apart values that are otherwise alike.
	Serial uint64

	Hash   uint64
	Size   int32    // nodes, counted as a tree
	Open   bool     // mentions a parameter
	Params ParamSet // those that it mentions
	Fresh  bool     // holds an object that has no Origin
	Cut    bool     // some of it is unknown only for its size
}

// A ParamSet has a bit for each of the first few parameters, and one for all the rest.
type ParamSet uint8

const laterParams = 7

// With returns the set with the ith parameter, if that has a bit of its own.
func (s ParamSet) With(i int) ParamSet {
	if i >= laterParams {
		return s
	}
	return s | 1<<i
}

func paramSet(i int64) ParamSet { return 1 << min(i, laterParams) }

// A Kind says which fields of a Term are in use.
type Kind uint8

const (
	Unknown   Kind = iota
	Zero           // nil, 0, false, "" or an empty struct
	Integer        // Number, not 0; true is 1, and a duration is in nanoseconds
	Text           // Name
	Parameter      // Number counts captured variables, then the receiver, then parameters
	Global         // the package variable Name, of unknown value
	Selection      // key Name of Args[0]
	Object         // of Class Name, with Fields; the rest are those of Args[0], if present
	List           // the elements Args
	Closure        // Func, with its first parameters bound to Args
	Boxed          // an interface holding Args[0], with Methods
	Choice         // one of Args
	Computed       // Operator Name, waiting for its Args to be known
)

// A Class is an object's qualified type name, or one of this package's own
// classes of contexts, guards and operations.
type Class string

// A Key selects a struct field by name, an element by index, or a property.
// Properties start with a dot and hold what the model knows of an object
// beyond its fields.
type Key string

const (
	Element Key = "[]" // any element of a list, map or channel
	unboxed Key = "()" // the value inside an interface
)

// Index returns the key of the ith element.
func Index(i int) Key { return Key(strconv.Itoa(i)) }

func (k Key) isProperty() bool { return strings.HasPrefix(string(k), ".") }

// IsMethod reports whether k holds the func by which an object from the
// catalog implements a method, as ".RoundTrip" does.
func (k Key) IsMethod() bool { return k.isProperty() && token.IsExported(string(k[1:])) }

// A Field is one part of an object.
type Field struct {
	Key   Key
	Value *Term
}

// A Method is one entry of an interface value's method table.
type Method struct {
	Name     string
	Embedded []Key // leads from the value to the method's receiver
	Func     *Func // nil when that receiver is itself an interface
}

// Receiver returns the part of a value on which the method is called.
func (m Method) Receiver(value *Term) *Term {
	for _, key := range m.Embedded {
		value = value.Get(key)
	}
	return value
}

// Common terms. Compare with Equal, since decoded facts have their own copies.
var (
	Anything  = &Term{Kind: Unknown, Size: 1, Hash: mix(uint64(Unknown), 0)}
	Forgotten = &Term{Kind: Unknown, Size: 1, Hash: Anything.Hash, Cut: true} // was past a bound
	Nothing   = &Term{Kind: Zero, Size: 1, Hash: mix(uint64(Zero), 0)}
	True      = &Term{Kind: Integer, Number: 1, Size: 1, Hash: mix(uint64(Integer), 1)}
)

// Opaque returns an unknown value that is the Same only as itself.
func Opaque(serial uint64) *Term { return finish(&Term{Kind: Unknown, Serial: serial}) }

// Int returns a constant.
func Int(n int64) *Term {
	if n == 0 {
		return Nothing
	}
	return finish(&Term{Kind: Integer, Number: n})
}

// Bool returns True or Nothing.
func Bool(b bool) *Term {
	if b {
		return True
	}
	return Nothing
}

// Str returns a string constant.
func Str(s string) *Term {
	if s == "" {
		return Nothing
	}
	return finish(&Term{Kind: Text, Name: s})
}

// Param returns the ith parameter.
func Param(i int) *Term { return finish(&Term{Kind: Parameter, Number: int64(i)}) }

// Variable returns the package variable with the given qualified name.
func Variable(name string) *Term { return finish(&Term{Kind: Global, Name: name}) }

// New returns an object made at site. Fields that are not given are zero,
// and properties that are not given are unknown.
func New(class Class, site *Site, fields ...Field) *Term {
	slices.SortFunc(fields, compareFields)
	return finish(&Term{Kind: Object, Name: string(class), Site: site, Fields: fields})
}

// Is pairs a key with its value, for New.
func (k Key) Is(value *Term) Field { return Field{k, value} }

// ListOf returns a slice or array with known elements.
func ListOf(elems ...*Term) *Term {
	if len(elems) > MaxElements {
		return Forgotten
	}
	return finish(&Term{Kind: List, Args: elems})
}

// Bind returns fn as a value, with its first parameters bound.
func Bind(fn *Func, bound ...*Term) *Term {
	return finish(&Term{Kind: Closure, Func: fn, Args: bound})
}

// Box returns an interface value that holds t.
func Box(t *Term, methods []Method) *Term {
	return finish(&Term{Kind: Boxed, Args: []*Term{t.Unbox()}, Methods: methods})
}

// Unbox returns the value inside an interface value, or else t.
func (t *Term) Unbox() *Term {
	if t.Kind == Boxed {
		return t.Args[0]
	}
	return t
}

// Int returns the value of an integer, boolean or duration constant.
func (t *Term) Int() (n int64, ok bool) { return t.Number, t.Kind == Integer || t.Kind == Zero }

// IsTrue reports whether t is a constant other than zero.
func (t *Term) IsTrue() bool { return t.Kind == Integer }

// IsZero reports whether t is known to be a zero value.
func (t *Term) IsZero() bool { return t.Kind == Zero }

// IsSet reports whether t is known not to be a zero value.
func (t *Term) IsSet() bool {
	switch t.Kind {
	case Integer, Text, Object, List, Closure, Boxed:
		return true
	}
	return false
}

// Class returns the class of an object, or "".
func (t *Term) Class() Class {
	if t = t.Unbox(); t.Kind == Object {
		return Class(t.Name)
	}
	return ""
}

// Elements returns the elements of a list, and whether they are known.
func (t *Term) Elements() (elems []*Term, ok bool) {
	if t.Kind == List {
		return t.Args, true
	}
	return nil, t.Kind == Zero
}

// Alternatives returns the values that t may have: itself, unless it is a Choice.
func (t *Term) Alternatives() []*Term {
	if t.Kind == Choice {
		return t.Args
	}
	return []*Term{t}
}

// Contains reports whether match holds for t or a term within it.
func (t *Term) Contains(match func(*Term) bool) bool {
	return match(t) ||
		slices.ContainsFunc(t.Args, func(a *Term) bool { return a.Contains(match) }) ||
		slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Value.Contains(match) })
}

// finish fills in what follows from a new term's parts.
func finish(t *Term) *Term {
	h := mix(hashString(t.Name)+uint64(t.Kind), uint64(t.Number))
	t.Size, t.Open, t.Fresh, t.Cut, t.Received = 1, t.Kind == Parameter, t.Kind == Object && t.Origin == nil, false, false
	if t.Params = 0; t.Open {
		t.Params = paramSet(t.Number)
	}
	add := func(part *Term) {
		h = mix(h, part.Hash)
		t.Size += part.Size
		t.Open, t.Params = t.Open || part.Open, t.Params|part.Params
		t.Fresh = t.Fresh || part.Fresh
		t.Cut = t.Cut || part.Cut
	}
	for _, a := range t.Args {
		add(a)
	}
	for _, f := range t.Fields {
		h = mix(h, hashString(string(f.Key)))
		add(f.Value)
	}
	if t.Origin != nil {
		add(t.Origin)
	}
	switch t.Kind {
	case Object:
		h = mix(mix(h, t.Site.hash()), t.Serial)
	case Closure:
		h = mix(h, t.Func.hash())
	case Boxed:
		for _, m := range t.Methods {
			h = mix(h, m.Func.hash())
		}
	}
	t.Hash = h
	if t.Size > MaxTermSize {
		return t.shrink()
	}
	return t
}
