// Package wiring stacks the decorators of another package.
package wiring

import (
	"context"
	"time"

	"github.com/go-kit/kit/circuitbreaker"
	"github.com/go-kit/kit/endpoint"
	"github.com/sony/gobreaker"

	"fixtures/decoratororder/timeoutoutsidebreaker/layers"
)

func NestedBad(smtp layers.Mailer) layers.Mailer {
	return layers.Impatient(layers.Fused(smtp), time.Second) // want `1s timeout only stops waiting`
}

func NestedOK(smtp layers.Mailer) layers.Mailer {
	return layers.Fused(layers.Impatient(smtp, time.Second))
}

func ReassignedBad(m layers.Mailer) layers.Mailer {
	m = layers.Fused(m)
	m = layers.Impatient(m, time.Second) // want `1s timeout only stops waiting`
	return m
}

var cb = gobreaker.NewCircuitBreaker(gobreaker.Settings{})

func ChainBad(e endpoint.Endpoint) endpoint.Endpoint {
	return endpoint.Chain(layers.GiveUp(time.Second), circuitbreaker.Gobreaker(cb))(e) // want `1s timeout only stops waiting`
}

func ChainOK(e endpoint.Endpoint) endpoint.Endpoint {
	return endpoint.Chain(circuitbreaker.Gobreaker(cb), layers.GiveUp(time.Second))(e)
}

func ChainWithDeadlineOK(e endpoint.Endpoint) endpoint.Endpoint {
	return endpoint.Chain(layers.Deadline(time.Second), circuitbreaker.Gobreaker(cb))(e)
}

func AppliedBad(e endpoint.Endpoint) endpoint.Endpoint {
	e = circuitbreaker.Gobreaker(cb)(e)
	e = layers.GiveUp(time.Minute)(e) // want `1m0s timeout only stops waiting`
	return e
}

type legacy struct{ send func(to string) error }

func (l legacy) Send(_ context.Context, to string) error { return l.send(to) }

func InjectedDeafBad(send func(to string) error) layers.Signup {
	return layers.Signup{Mailer: layers.Fused(legacy{send})} // want `ignores the 1s timeout`
}

func InjectedOK(smtp layers.Mailer) layers.Signup {
	return layers.Signup{Mailer: layers.Fused(smtp)}
}
