// Package model is the language of summaries: plain, immutable data that
// says what a function does in terms of its parameters.
//
// A [Term] is a symbolic value. A [Func] holds the terms that a function
// returns and stores, and its [Effect]s: the operations it performs, each
// with the path of calls and guards that leads there. Calling a function
// substitutes the arguments for its parameters, and a call through an
// interface or func value stays symbolic until a substitution reveals its
// callee. That is how a finding crosses packages that never name each other.
//
// Source code and the catalog both compile to this model, so a library's
// retry helper and a home-made one look the same to a rule.
package model
