// Package anysleep is a fixture of the toy pass with which internal/ruletest tests itself.
package anysleep

import "time"

func minuteBad() {
	time.Sleep(time.Minute) // want "toy/any-sleep"
}
