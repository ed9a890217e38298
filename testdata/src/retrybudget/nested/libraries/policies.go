package libraries

import (
	"context"
	"errors"
	"fmt"
	"time"

	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/cenkalti/backoff/v5"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	vargo "github.com/sethvargo/go-retry"
	"k8s.io/apimachinery/pkg/util/wait"
	k8sretry "k8s.io/client-go/util/retry"

	"fixtures/retrybudget/internal/remote"
)

func thrice(ctx context.Context) func() error {
	return func() error { return remote.Thrice(ctx, "a") }
}

func Backoff4Bad(ctx context.Context) error {
	return backoff4.Retry(thrice(ctx), backoff4.WithMaxRetries(backoff4.WithContext(backoff4.NewConstantBackOff(time.Second), ctx), 2)) // want `3 × 3 = 9 attempts`
}

func Backoff4DefaultBad(ctx context.Context) error {
	return backoff4.Retry(thrice(ctx), backoff4.WithContext(backoff4.NewExponentialBackOff(), ctx)) // want `\? × 3 attempts`
}

func Backoff4StoppedOK(ctx context.Context) error {
	return backoff4.Retry(thrice(ctx), &backoff4.StopBackOff{})
}

func Backoff5Bad(ctx context.Context) (int, error) {
	return backoff.Retry(ctx, func() (int, error) { return 0, remote.Thrice(ctx, "a") }, backoff.WithMaxTries(4)) // want `4 × 3 = 12 attempts`
}

func Backoff5PermanentOK(ctx context.Context) (int, error) {
	return backoff.Retry(ctx, func() (int, error) {
		if err := remote.Thrice(ctx, "a"); err != nil {
			return 0, backoff.Permanent(fmt.Errorf("first step: %w", err))
		}
		return remote.Status(ctx, "b")
	}, backoff.WithMaxTries(4))
}

func AvastBad(ctx context.Context) error {
	return avast.Do(thrice(ctx), avast.Context(ctx)) // want `10 × 3 = 30 attempts`
}

func AvastUnrecoverableOK(ctx context.Context) error {
	return avast.Do(func() error { return avast.Unrecoverable(remote.Thrice(ctx, "a")) }, avast.Context(ctx))
}

func AvastPredicateHidesMarkBad(ctx context.Context) error {
	return avast.Do(func() error { return avast.Unrecoverable(remote.Thrice(ctx, "a")) }, // want `4 × 3 = 12 attempts`
		avast.Context(ctx), avast.Attempts(4), avast.RetryIf(func(err error) bool { return !errors.Is(err, context.Canceled) }))
}

func AvastSharedOptionsBad(ctx context.Context) error {
	options := []avast.Option{avast.Attempts(5), avast.LastErrorOnly(true)}
	return avast.Do(thrice(ctx), append(options, avast.Context(ctx))...) // want `5 × 3 = 15 attempts`
}

func marked(ctx context.Context, b vargo.Backoff, op func() error) error {
	return vargo.Do(ctx, b, func(context.Context) error { return vargo.RetryableError(op()) })
}

func VargoMarkedAgainBad(ctx context.Context) error {
	return marked(ctx, vargo.WithMaxRetries(3, vargo.NewFibonacci(time.Second)), func() error { // want `4 × 3 = 12 attempts`
		return marked(ctx, vargo.WithMaxRetries(2, vargo.NewConstant(time.Second)), func() error { return remote.Call(ctx, "a") })
	})
}

func VargoSharedPolicyOK(ctx context.Context) error {
	b := vargo.WithMaxRetries(3, vargo.NewFibonacci(time.Second))
	return marked(ctx, b, func() error {
		return marked(ctx, b, func() error { return remote.Call(ctx, "a") })
	})
}

func RetrierListBad(ctx context.Context) error {
	r := retrier.New([]time.Duration{time.Second, time.Minute}, retrier.BlacklistClassifier{remote.ErrConflict})
	return r.RunCtx(ctx, func(ctx context.Context) error { return remote.Thrice(ctx, "a") }) // want `3 × 3 = 9 attempts`
}

var errLocked = errors.New("locked")

func RetrierWhitelistOK(ctx context.Context) error {
	r := retrier.New(retrier.ConstantBackoff(3, time.Second), retrier.WhitelistClassifier{errLocked})
	return r.RunCtx(ctx, func(ctx context.Context) error { return remote.Thrice(ctx, "a") })
}

type whenBusy struct{}

func (whenBusy) Classify(err error) retrier.Action {
	switch {
	case err == nil:
		return retrier.Succeed
	case errors.Is(err, remote.ErrBusy):
		return retrier.Retry
	}
	return retrier.Fail
}

func RetrierClassifierBad(ctx context.Context) error {
	r := retrier.New(retrier.ConstantBackoff(3, time.Second), whenBusy{})
	return r.RunCtx(ctx, func(ctx context.Context) error { return remote.Thrice(ctx, "a") }) // want `4 × 3 = 12 attempts`
}

var defaults = retrypolicy.NewWithDefaults[any]()

func FailsafeTwoPoliciesBad(ctx context.Context) error {
	outer := retrypolicy.NewBuilder[any]().WithMaxRetries(3).WithDelay(time.Second).Build()
	return failsafe.With(outer, defaults).WithContext(ctx).Run(func() error { return remote.Call(ctx, "a") }) // want `4 × 3 = 12 attempts`
}

func FailsafeAbortsOnExceededOK(ctx context.Context) error {
	outer := retrypolicy.NewBuilder[any]().WithMaxRetries(3).AbortOnErrors(retrypolicy.ErrExceeded).Build()
	return failsafe.With(outer, defaults).WithContext(ctx).Run(func() error { return remote.Call(ctx, "a") })
}

func KubernetesBad(ctx context.Context) error {
	return k8sretry.OnError(k8sretry.DefaultRetry, func(error) bool { return true }, thrice(ctx)) // want `5 × 3 = 15 attempts`
}

func KubernetesConflictOK(ctx context.Context) error {
	return k8sretry.RetryOnConflict(k8sretry.DefaultRetry, thrice(ctx))
}

func KubernetesWaitBad(ctx context.Context) error {
	return wait.ExponentialBackoffWithContext(ctx, wait.Backoff{Steps: 4, Duration: time.Second}, func(ctx context.Context) (bool, error) { // want `4 × 3 = 12 attempts`
		return remote.Thrice(ctx, "a") == nil, nil
	})
}

func KubernetesWaitStopsOK(ctx context.Context) error {
	return wait.ExponentialBackoffWithContext(ctx, wait.Backoff{Steps: 4, Duration: time.Second}, func(ctx context.Context) (bool, error) {
		return false, remote.Thrice(ctx, "a")
	})
}
