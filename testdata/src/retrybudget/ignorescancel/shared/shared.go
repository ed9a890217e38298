// Package shared calls one deaf helper from several places.
package shared

import (
	"context"

	"fixtures/retrybudget/internal/remote"
)

func FirstCallerBad(ctx context.Context) error {
	return remote.Insist(func() error { return remote.Call(ctx, "a") }) // want `remote.Insist waits between attempts`
}

func SameCauseOK(ctx context.Context) error {
	return remote.Insist(func() error { return remote.Call(ctx, "b") })
}
