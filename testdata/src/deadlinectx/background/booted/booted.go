// Package booted starts a program whose wiring is another package's.
package booted

import (
	"fixtures/deadlinectx/background/booted/app"
	"fixtures/deadlinectx/background/booted/disk"
)

func FarOK() { app.Run(disk.Store{}) }
