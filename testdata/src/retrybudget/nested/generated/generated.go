// Package generated takes a value from generated wiring.
package generated

import (
	"fixtures/retrybudget/nested/generated/inject"
	"fixtures/retrybudget/nested/generated/layers"
)

func InjectedBad() *layers.Service {
	return inject.Service() // want `3 × 3 = 9 attempts`
}
