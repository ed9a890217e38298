// Package hoursleep is a fixture of the toy pass with which internal/ruletest tests itself.
package hoursleep

import "time"

func hourBad() {
	time.Sleep(time.Hour) // want `^sleeps an hour \[toy/hour-sleep\]$`
}

// The strict rule is on only in its own folder.
func minuteOK() {
	time.Sleep(time.Minute)
}
