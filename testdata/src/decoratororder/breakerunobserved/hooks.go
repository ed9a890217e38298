// Package breakerunobserved holds breakers with and without a state hook.
package breakerunobserved

import (
	"log"
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/sony/gobreaker"
)

func SettingsBad() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{Name: "a"}) // want `no hook`
}

func GivenSettingsOK(settings gobreaker.Settings) *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(settings)
}

func BuilderBad() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().WithFailureThreshold(3).Build() // want `no hook`
}

func BuilderOK() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().OnOpen(func(circuitbreaker.StateChangedEvent) { log.Print("open") }).Build()
}

func LibraryHasNoHookOK() *breaker.Breaker { return breaker.New(3, 1, time.Minute) }
