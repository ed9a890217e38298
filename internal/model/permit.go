package model

// A PermitSummary is what a function does with permits.
type PermitSummary struct{}
