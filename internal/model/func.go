package model

// A Func is the summary of a function. Its terms speak of its parameters:
// first the variables that it captures, then its receiver, then the rest.
type Func struct {
	Name string // as messages name it
	Site *Site  // nil for a catalog entry
	// Generated code draws no findings, so what it wires up is left to its callers.
	Generated bool

	Results []*Term
	Updates []Update
	Effects []*Effect
	Panics  bool // whenever it is called

	Errors  ErrorSummary
	Permits PermitSummary
	Breaker BreakerSummary
	Queue   QueueSummary

	// Pending computes the summary on demand, while its package is analysed.
	Pending Pending `fact:"-"`
}

// An Update is what an argument holds once the function has returned.
type Update struct {
	Param int
	Value *Term
}

// A Pending fills in a Func. Within a recursive cycle it may leave parts empty.
type Pending interface {
	Values()  // Results, Updates and Panics
	Effects() // all the rest
}

// Complete returns fn once all of it is filled in. Code that reads another
// function's summary during analysis goes through it.
func (fn *Func) Complete() *Func {
	if fn.Pending != nil {
		fn.Pending.Effects()
	}
	return fn
}

// WithValues is like Complete, for Results, Updates and Panics alone.
func (fn *Func) WithValues() *Func {
	if fn.Pending != nil {
		fn.Pending.Values()
	}
	return fn
}
