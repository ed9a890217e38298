// Package breakersettings holds settings that defeat a breaker, and their right forms.
package breakersettings

import (
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/sony/gobreaker"
)

func PercentBad() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{ // want `ratio is compared with 60`
		ReadyToTrip: func(c gobreaker.Counts) bool {
			return c.Requests >= 10 && float64(c.TotalFailures)/float64(c.Requests) >= 60
		},
	})
}

func PercentOK() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{
		ReadyToTrip: func(c gobreaker.Counts) bool { return c.TotalFailures*100/c.Requests >= 60 },
	})
}

func mostlyFailing(c gobreaker.Counts) bool {
	ratio := float64(c.TotalFailures / c.Requests)
	return ratio > 0.5
}

func IntegerDivisionBad() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{ReadyToTrip: mostlyFailing}) // want `integer division`
}

func RatioOK() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{
		ReadyToTrip: func(c gobreaker.Counts) bool {
			return c.ConsecutiveFailures > 20 || float64(c.TotalFailures)/float64(c.Requests) >= 0.6
		},
	})
}

func SuccessesBad() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{ // want `never`
		ReadyToTrip: func(c gobreaker.Counts) bool { return c.ConsecutiveSuccesses > 5 },
	})
}

func ConfiguredOK(limit uint32) *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{
		ReadyToTrip: func(c gobreaker.Counts) bool { return c.ConsecutiveFailures > limit },
	})
}

func WindowTooSmallBad() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().WithFailureThresholdRatio(10, 5).Build() // want `10 failures`
}

func WindowOK() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().WithFailureThresholdRatio(5, 10).Build()
}

func RateBad() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().WithFailureRateThreshold(50, 10, time.Minute).Build() // want `50`
}

func ZeroBad() *breaker.Breaker {
	return breaker.New(0, 1, time.Minute) // want `threshold of 0`
}

func OverAHundredBad() {
	hystrix.ConfigureCommand("a", hystrix.CommandConfig{ErrorPercentThreshold: 150}) // want `150`
}

func failureRatio(c gobreaker.Counts) float64 { return float64(c.TotalFailures) / float64(c.Requests) }

func above(share float64) func(gobreaker.Counts) bool {
	return func(c gobreaker.Counts) bool { return failureRatio(c) > share }
}

func GivenPercentBad() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{ReadyToTrip: above(25)}) // want `ratio is compared with 25`
}

func GivenShareOK() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{ReadyToTrip: above(0.25)})
}
