package model

// A QueueSummary is the part that a function plays in a queue.
type QueueSummary struct{}
