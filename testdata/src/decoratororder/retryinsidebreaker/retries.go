// Package retryinsidebreaker holds retries on either side of a breaker.
package retryinsidebreaker

import (
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
)

var circuit = breaker.New(3, 1, time.Minute)

func LoopBad(ping func() error) error {
	return circuit.Run(func() (err error) { // want `counts up to 3 attempts as one call`
		for range 3 {
			if err = ping(); err == nil {
				break
			}
			time.Sleep(time.Second)
		}
		return err
	})
}

var (
	retry  = retrypolicy.NewWithDefaults[any]()
	policy = circuitbreaker.NewWithDefaults[any]()
)

func PoliciesBad(ping func() error) error {
	return failsafe.With[any](policy, retry).Run(ping) // want `counts up to 3 attempts as one call`
}

func PoliciesOK(ping func() error) error {
	return failsafe.With[any](retry, policy).Run(ping)
}
