// Package filters has error filters for the breakers of another package.
package filters

import (
	"context"
	"errors"
	"net"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

func Transient(err error) bool {
	var network net.Error
	return errors.As(err, &network) && network.Timeout()
}

func Cancelled(err error) bool { return errors.Is(err, context.Canceled) }

// Healthy does not know that a bare context error has the code Unknown.
func Healthy(err error) bool {
	switch status.Code(err) {
	case codes.DeadlineExceeded, codes.Unavailable:
		return false
	}
	return true
}
