package model

// A Fate is what a function does with the error of one of its calls.
type Fate struct{}

// An ErrorSummary is what a function makes of an error that it is given.
type ErrorSummary struct{}
