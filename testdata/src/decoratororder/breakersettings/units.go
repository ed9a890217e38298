package breakersettings

import (
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/sony/gobreaker/v2"
)

func NanosecondsBad() *gobreaker.CircuitBreaker[int] {
	return gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Timeout: 30}) // want `30ns`
}

func WindowNanosecondsBad() *gobreaker.CircuitBreaker[int] {
	var settings gobreaker.Settings
	settings.Interval = 60
	return gobreaker.NewCircuitBreaker[int](settings) // want `60ns`
}

func NeverResetOK() *gobreaker.CircuitBreaker[int] {
	return gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Interval: 0, Timeout: 30 * time.Second})
}

func open(pause time.Duration) *breaker.Breaker { return breaker.New(3, 1, pause) }

func ArgumentBad() *breaker.Breaker {
	return open(5000) // want `5µs`
}

func DelayBad() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any]().WithDelay(10).Build() // want `10ns`
}

func MillisecondsBad() {
	hystrix.ConfigureCommand("b", hystrix.CommandConfig{Timeout: int(2 * time.Second)}) // want `milliseconds`
}

func MillisecondsOK() {
	hystrix.ConfigureCommand("c", hystrix.CommandConfig{Timeout: int(2 * time.Second / time.Millisecond)})
}

func TableBad() {
	hystrix.Configure(map[string]hystrix.CommandConfig{ // want `milliseconds`
		"d": {SleepWindow: int(5 * time.Second)},
		"e": {SleepWindow: 5000},
	})
}
