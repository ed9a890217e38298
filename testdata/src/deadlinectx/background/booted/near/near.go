// Package near sets up the handlers itself.
package near

import (
	"fixtures/deadlinectx/background/booted/app"
	"fixtures/deadlinectx/background/booted/disk"
)

func NearBad() { app.Route(disk.Store{}) } // want `context.Background`
