// Package breakerdefaults holds breakers that need much traffic or allow many probes.
package breakerdefaults

import (
	"github.com/go-kratos/aegis/circuitbreaker"
	"github.com/go-kratos/aegis/circuitbreaker/sre"
	"github.com/sony/gobreaker"
)

func MinimumBad() circuitbreaker.CircuitBreaker {
	return sre.NewBreaker() // want `100 calls within 3s`
}

func MinimumOK() circuitbreaker.CircuitBreaker {
	return sre.NewBreaker(sre.WithRequest(5))
}

func ProbesBad() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{MaxRequests: 100}) // want `100 probes`
}

func ProbesOK() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{MaxRequests: 3})
}
