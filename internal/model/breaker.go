package model

// A BreakerSummary is the part that a function plays in a home-made breaker.
type BreakerSummary struct{}
