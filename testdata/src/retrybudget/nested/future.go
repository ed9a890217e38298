package nested

import (
	"context"
	"errors"

	"fixtures/retrybudget/internal/remote"
)

type Future interface{ Error() error }

func outcome(f Future) error {
	if f.Error() != nil {
		if errors.Is(f.Error(), remote.ErrConflict) {
			return remote.ErrBusy
		}
		return f.Error()
	}
	return nil
}

func ReadsErrorAgainOK(ctx context.Context, submit func() Future) error {
	return remote.Retry(ctx, 3, func() error { return outcome(submit()) })
}
