// Package firsttry makes an unbounded channel and leaves the sending to others.
package firsttry

import (
	"context"

	"github.com/smallnest/chanx"
	"golang.design/x/chann"
)

var EventsBad = chanx.NewUnboundedChan[string](context.Background(), 16) // want `this channel is unbounded`

var EventsOK = chann.New[string](chann.Cap(16))
