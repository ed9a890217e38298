package libraries

import (
	"context"
	"errors"
	"net/http"

	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/go-resty/resty/v2"
	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/redis/go-redis/v9"
	"google.golang.org/grpc"

	"fixtures/retrybudget/internal/remote"
)

func RetryableHTTPBad(ctx context.Context) error {
	c := retryablehttp.NewClient()
	return remote.Retry(ctx, 3, func() error { // want `3 × 5 = 15 attempts .* over the retryablehttp client`
		req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, "a", nil)
		if err == nil {
			_, err = c.Do(req)
		}
		return err
	})
}

func RetryableHTTPOffOK(ctx context.Context) error {
	c := retryablehttp.NewClient()
	c.RetryMax = 0
	return remote.Retry(ctx, 9, func() error {
		_, err := remote.Send(ctx, c.StandardClient(), "a")
		return err
	})
}

func FailsafeTransportBad(ctx context.Context) error {
	c := &http.Client{Transport: failsafehttp.NewRoundTripper(nil, failsafehttp.NewRetryPolicyBuilder().Build())}
	return remote.Retry(ctx, 3, func() error { // want `3 × 3 = 9 attempts`
		_, err := remote.Send(ctx, c, "a")
		return err
	})
}

var rest = resty.New().SetBaseURL("http://rates.test").SetRetryCount(3)

func RestyBad(ctx context.Context) error {
	return remote.Retry(ctx, 3, func() error { // want `3 × 4 = 12 attempts .* over the resty client`
		_, err := rest.R().SetContext(ctx).SetHeader("Accept", "text/plain").Get("/")
		return err
	})
}

func RestyDefaultOK(ctx context.Context) error {
	return remote.Retry(ctx, 9, func() error {
		_, err := resty.New().R().SetContext(ctx).Get("/")
		return err
	})
}

var cache redis.UniversalClient = redis.NewClient(&redis.Options{Addr: "cache:6379"})

func RedisBad(ctx context.Context) (value string, err error) {
	for range 3 {
		if value, err = cache.Get(ctx, "k").Result(); err == nil || errors.Is(err, redis.Nil) { // want `3 × 4 = 12 attempts .* over the go-redis client`
			break
		}
	}
	return value, err
}

func RedisTransactionOK(ctx context.Context) (err error) {
	for range 10 {
		if err = cache.Set(ctx, "k", "v", 0).Err(); !errors.Is(err, redis.TxFailedErr) {
			break
		}
	}
	return err
}

func RedisInjectedOK(ctx context.Context, c *redis.Client) error {
	return remote.Retry(ctx, 3, func() error { return c.Ping(ctx).Err() })
}

func InterceptorBad(ctx context.Context) error {
	conn, err := grpc.NewClient("health:443", grpc.WithUnaryInterceptor(grpcretry.UnaryClientInterceptor(grpcretry.WithMax(4))))
	if err != nil {
		return err
	}
	return remote.Retry(ctx, 3, func() error { return conn.Invoke(ctx, "/Health/Check", nil, nil) }) // want `3 × 4 = 12 attempts .* over the gRPC client`
}
