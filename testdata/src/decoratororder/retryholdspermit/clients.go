package retryholdspermit

import (
	"context"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/redis/go-redis/v9"
)

var (
	lookups = make(chan struct{}, 4)
	cache   = redis.NewClient(&redis.Options{Addr: "cache:6379"})
	web     = retryablehttp.NewClient()
)

func ClientOwnRetryOK(ctx context.Context) error {
	lookups <- struct{}{}
	defer func() { <-lookups }()
	return cache.Get(ctx, "k").Err()
}

func RetryingHTTPClientBad(req *retryablehttp.Request) error {
	lookups <- struct{}{}
	defer func() { <-lookups }()
	resp, err := web.Do(req) // want `holds a permit`
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
