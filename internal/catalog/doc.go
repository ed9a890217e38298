// Package catalog says what libraries do. It is data: a YAML file under data/
// for each package, named after its import path, whose entries compile to
// ready-made summaries. A package that has a file is never analysed, unless
// it is the user's own; nor are those under a path in opaque.txt.
//
// A file has these keys, all optional:
//
//	include: path       # take over another package's entries, as for a new major version
//	types:
//	  Name:
//	    zero: expr      # the properties of a value declared or built by a literal
//	    given: expr     # what any value x of this type is, as when it is passed as a policy
//	    request: true   # a function with a parameter of this type serves a request
//	    context: expr   # a value x of this type carries this context...
//	    spelled: text   # ...which Go code gets like this
//	    role: name      # see Role
//	variables:
//	  Name: expr
//	functions:
//	  Name(a, b):       # or Type.Name(receiver, a, b); a variadic parameter is a list
//	    returns: [expr] # a result each; the rest are unknown
//	    updates: {a: expr}
//	    does: [expr]    # operations and calls
//	    under: [expr]   # guards, or lists of them, around all that it does; outermost first
//	    same: call      # it returns and does what this call does
//	    serves: true    # it serves requests; with no other key, its code is still analysed
//	    errors: text    # what it makes of an error; see errors.go
//	    exits: true     # it never returns
//	    only: Name      # in versions that declare Name, or with "!Name" in those that do not
//
// A key may list several names that share an entry, as "Get, Head(url)", and may
// leave out parameters at the end with "...". The name "Type.*" or "*" serves
// every method or function that has no entry; if it calls a parameter ctx, only
// those that take a context there. A lower-case name need not exist in the
// library: it is a helper for other entries.
//
// Expressions have Go's syntax:
//
//	3, "text", 100*ms, true, nil, _   constants (ns, ms, s, minute, h); _ is unknown
//	a + b, a == b, !a                 arithmetic and comparisons
//	x.Field, x.property, x["field"]   an exported field, a property, any field
//	x[0], x[_]                        an element, any element
//	Class{property: a, Field: b}      an object; see package model for the classes
//	list(a, b)
//	Name, Type.Name                   an entry of this file, as a func
//	from("path", "Name")              an entry or variable of another file
//	variable("path.Name")             a package variable, such as a sentinel error
//	bind(f, a)                        f with its first parameter bound
//	f(a), x.Method(a), call(x.F, a)   a call; as a value, its first result
//	result(1, f(a))                   another result
//	with(x, Any{property: a})         x with those fields replaced
//	or, when, len, min, max, concat, reverse, is, find, pick, merge, apply, wrap
//	                                  see model.Operator
//
// In "does", under(guard, ..., f(a)) guards one item alone, and
// unless(x.Method(a), HTTP{...}) is a call that counts as the operation for as
// long as its callee is unknown. An object implements an interface's Method if
// it has the key ".Method": a func that takes the object first.
package catalog
