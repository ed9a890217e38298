package timeoutoutsidebreaker

import (
	"context"
	"net"
	"net/http"
	"time"
)

func OtherContextBad(ctx context.Context, tax Tax) (float64, error) {
	bounded, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := bounded.Err(); err != nil {
		return 0, err
	}
	return rates.Execute(func() (float64, error) { // want `ignores the 1s timeout`
		return tax.RateContext(ctx, "eu")
	})
}

func NoContextBad(ctx context.Context, tax Tax) (float64, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return guardedRate(ctx, tax) // want `ignores the 1s timeout`
}

func guardedRate(_ context.Context, tax Tax) (float64, error) {
	return rates.Execute(func() (float64, error) { return tax.Rate("eu") })
}

func slowStub() (float64, error) {
	time.Sleep(5 * time.Second)
	return 0.2, nil
}

func StubBad() (float64, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = ctx
	return rates.Execute(slowStub) // want `ignores the 1s timeout`
}

func ContextUsedOK(ctx context.Context, tax Tax) (float64, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return rates.Execute(func() (float64, error) { return tax.RateContext(ctx, "eu") })
}

// The deadline belongs to the audit call, and was never meant for the guarded one.
func OtherCallsDeadlineOK(ctx context.Context, tax Tax, audit func(context.Context) error) (float64, error) {
	auditCtx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := audit(auditCtx); err != nil {
		return 0, err
	}
	return rates.Execute(func() (float64, error) { return tax.RateContext(ctx, "eu") })
}

func HandlerBad(tax Tax) http.Handler {
	rate := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := rates.Execute(func() (float64, error) { return tax.Rate(r.Host) }); err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	return http.TimeoutHandler(rate, time.Second, "late") // want `1s timeout`
}

func HandlerOK(tax Tax) http.Handler {
	rate := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := rates.Execute(func() (float64, error) { return tax.RateContext(r.Context(), r.Host) }); err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	return http.TimeoutHandler(rate, time.Second, "late")
}

// The late answer is turned into the context's error before the breaker sees it.
func CheckedAfterwardsOK(ctx context.Context, tax Tax) (float64, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return rates.Execute(func() (float64, error) {
		rate, err := tax.Rate("eu")
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		return rate, err
	})
}

func ClosedOnDeadlineOK(ctx context.Context, conn net.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	return circuit.Run(func() error {
		_, err := conn.Read(make([]byte, 1))
		return err
	})
}

func NotWaitedForOK(ctx context.Context, tax Tax) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	go guardedRate(ctx, tax)
	return ctx.Err()
}

func RequestWithoutContextBad(ctx context.Context, client *http.Client, url string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return circuit.Run(func() error { // want `ignores the 1s timeout`
		_, err := client.Head(url)
		return err
	})
}
