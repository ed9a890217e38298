package model

import (
	"cmp"
	"slices"
)

// An Operator computes a term from others. Besides those named here, Go's
// arithmetic and comparison operators stand for themselves.
type Operator string

const (
	Default  Operator = "or"      // (a, b): a, or b if a is zero
	If       Operator = "when"    // (condition, a, b)
	Length   Operator = "len"     // (list)
	Min      Operator = "min"     // (a, b)
	Max      Operator = "max"     // (a, b)
	Concat   Operator = "concat"  // (list, list)
	Reverse  Operator = "reverse" // (list)
	IsClass  Operator = "is"      // (object, class)
	Find     Operator = "find"    // (list, class): the last element of that class, or zero
	Pick     Operator = "pick"    // (list, class): like find, but one of that class wins over unknown elements
	Merge    Operator = "merge"   // (object, options): object with the fields of each option, or of one
	Apply    Operator = "apply"   // (funcs, method, object): object once each func has updated it
	Wrap     Operator = "wrap"    // (funcs, method, inner): inner passed through each func in turn
	ResultOf Operator = "result"  // (index, callee, method, args...)
)

// Compute applies op to args. If it cannot yet, the term waits for a
// substitution, or is unknown when none can help.
func Compute(op Operator, args ...*Term) *Term { return compute(op, args, nil) }

// ResultAt returns a result of calling callee, or the named method of it, at site.
func ResultAt(site *Site, index int, callee *Term, method string, args []*Term) *Term {
	return compute(ResultOf, slices.Concat([]*Term{Int(int64(index)), callee, Str(method)}, args), &Call{Site: site})
}

func compute(op Operator, args []*Term, within *Call) *Term {
	if t := reduce(op, args, within); t != nil {
		return t
	}
	if t := distribute(op, args, within); t != nil {
		return t
	}
	t := finish(&Term{Kind: Computed, Name: string(op), Args: args})
	if _, ok := arithmetic[op]; ok {
		// A small sum with an object in it, such as a random jitter, is worth keeping.
		const largestSum = 24
		if t.Size <= largestSum && (t.Open || t.Fresh) {
			return t
		}
	} else if from, to := awaited(op); slices.ContainsFunc(args[from:to], (*Term).undecided) && !slices.ContainsFunc(args[from:to], (*Term).lost) {
		return t
	}
	return Anything
}

// distribute applies op to each alternative of an argument, if just one is a Choice.
func distribute(op Operator, args []*Term, within *Call) *Term {
	from, to := awaited(op)
	isChoice := func(t *Term) bool { return t.Kind == Choice }
	i := from + slices.IndexFunc(args[from:to], isChoice)
	if i < from || op == ResultOf || slices.ContainsFunc(args[i+1:to], isChoice) {
		return nil
	}
	return Either(mapTerms(args[i].Args, func(alt *Term) *Term {
		return compute(op, slices.Concat(args[:i], []*Term{alt}, args[i+1:]), within)
	})...)
}

// awaited returns the range of arguments that must be known before op can be applied.
func awaited(op Operator) (from, to int) {
	switch {
	case op == Concat || op == Merge || op.IsArithmetic():
		return 0, 2
	case op == ResultOf:
		return 1, 2
	}
	return 0, 1
}

// lost reports whether no substitution can make t wholly known.
func (t *Term) lost() bool {
	return t.Kind == Unknown || t.Kind == Choice && slices.ContainsFunc(t.Args, (*Term).lost)
}

// undecided reports whether a substitution may yet tell what kind of value t is.
func (t *Term) undecided() bool {
	return t.Open && (t.symbolic() || t.Kind == Choice || t.Kind == List || t.Kind == Object && len(t.Args) > 0 || t.Kind == Boxed)
}

// reduce returns nil if the arguments are not known well enough.
func reduce(op Operator, args []*Term, within *Call) *Term {
	first := args[0]
	elems, listed := first.Elements()
	switch op {
	case Default:
		return decide(first, first, args[1])
	case If:
		return decide(first, args[1], args[2])
	case Length:
		if listed {
			return Int(int64(len(elems)))
		}
	case Reverse:
		if listed {
			elems = slices.Clone(elems)
			slices.Reverse(elems)
			return ListOf(elems...)
		}
	case Concat:
		if more, ok := args[1].Elements(); ok && listed {
			return ListOf(slices.Concat(elems, more)...)
		}
	case IsClass:
		if first.Unbox().IsSet() || first.IsZero() {
			return Bool(string(first.Class()) == args[1].Name)
		}
	case Find, Pick:
		known := listed && !slices.ContainsFunc(elems, func(t *Term) bool { return t.Class() == "" })
		for _, elem := range slices.Backward(elems) {
			if (known || op == Pick) && string(elem.Class()) == args[1].Name {
				return elem.Unbox()
			}
		}
		if known {
			return Nothing
		}
	case Merge:
		return merge(first, args[1])
	case Apply, Wrap:
		if listed {
			return chain(op, elems, args[1].Name, args[2], within)
		}
	case ResultOf:
		return result(int(first.Number), args[1], args[2].Name, args[3:], within)
	default:
		return calculate(op, first, args[1])
	}
	return nil
}

func decide(condition, set, zero *Term) *Term {
	switch {
	case condition.IsZero():
		return zero
	case condition.IsSet():
		return set
	}
	return nil
}

func merge(object, options *Term) *Term {
	list, ok := options.Elements()
	if !ok {
		list = []*Term{options}
	}
	for _, option := range list {
		option = option.Unbox()
		if !option.IsZero() && (option.Kind != Object || len(option.Args) > 0) {
			return nil
		}
		object = object.WithAll(option.Fields)
	}
	return object
}

// chain passes t through funcs, as functional options or as middleware.
func chain(op Operator, funcs []*Term, method string, t *Term, within *Call) *Term {
	for _, fn := range funcs {
		if op == Wrap {
			t = compute(ResultOf, []*Term{Nothing, fn, Str(method), t}, within)
			continue
		}
		calls, complete := within.resolve(fn, method, []*Term{t})
		if !complete || len(calls) > 1 {
			return nil
		}
		for _, call := range calls {
			t = cmp.Or(call.Update(len(call.Args)-1), t)
		}
	}
	return t
}

func result(index int, callee *Term, method string, args []*Term, within *Call) *Term {
	calls, complete := within.resolve(callee, method, args)
	if !complete {
		return nil
	}
	results := make([]*Term, len(calls))
	for i, call := range calls {
		results[i] = call.Result(index)
	}
	return Either(results...)
}

var arithmetic = map[Operator]func(a, b int64) *Term{
	"+":  func(a, b int64) *Term { return Int(a + b) },
	"-":  func(a, b int64) *Term { return Int(a - b) },
	"*":  func(a, b int64) *Term { return Int(a * b) },
	"/":  divide,
	"<<": func(a, b int64) *Term { return Int(a << uint64(b)) },
	"==": func(a, b int64) *Term { return Bool(a == b) },
	"!=": func(a, b int64) *Term { return Bool(a != b) },
	"<":  func(a, b int64) *Term { return Bool(a < b) },
	"<=": func(a, b int64) *Term { return Bool(a <= b) },
	">":  func(a, b int64) *Term { return Bool(a > b) },
	">=": func(a, b int64) *Term { return Bool(a >= b) },
	Min:  func(a, b int64) *Term { return Int(min(a, b)) },
	Max:  func(a, b int64) *Term { return Int(max(a, b)) },
}

func divide(a, b int64) *Term {
	if b == 0 {
		return Anything
	}
	return Int(a / b)
}

// IsArithmetic reports whether op takes two numbers.
func (op Operator) IsArithmetic() bool { return arithmetic[op] != nil }

func calculate(op Operator, a, b *Term) *Term {
	x, xKnown := a.Int()
	y, yKnown := b.Int()
	switch {
	case xKnown && yKnown:
		return arithmetic[op](x, y)
	case op == "+" && a.Kind == Text && b.Kind == Text:
		return Str(a.Name + b.Name)
	case (op == "==" || op == "!=") && (a.Kind == Text || a.IsZero()) && (b.Kind == Text || b.IsZero()):
		return Bool((a.Name == b.Name) == (op == "=="))
	case op == "+" && a.IsZero():
		return b
	case op == "+" && b.IsZero():
		return a
	}
	return nil
}
