package summary

import (
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/breaker"
	"github.com/resillint/resillint/internal/summary/failure"
	"github.com/resillint/resillint/internal/summary/intent"
	"github.com/resillint/resillint/internal/summary/permit"
	"github.com/resillint/resillint/internal/summary/queue"
	"github.com/resillint/resillint/internal/summary/retry"
	"github.com/resillint/resillint/internal/summary/spawn"
	"github.com/resillint/resillint/internal/summary/timeout"
)

// domains each recognise one kind of behaviour in a function, and record it as
// guards, marks and operations on its steps, or in its summary. Each may use
// what those before it found. In a recursive cycle they see a function twice.
var domains = []func(*body.Function){
	intent.Classify,
	spawn.Mark,
	timeout.Mark,
	failure.Mark,
	permit.Mark,
	breaker.Mark,
	retry.Mark,
	intent.Mark,
	queue.Mark,
}
