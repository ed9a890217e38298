package contexteverywhere

import (
	"context"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: time.Second}

func GetBad(address string) (*http.Response, error) {
	return client.Get(address) // want `Get makes a request without a context`
}

func AttachedLaterBad(ctx context.Context, address string) (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, address, nil) // want `NewRequest makes a request without a context`
	if err != nil {
		return nil, err
	}
	return client.Do(req.WithContext(ctx))
}

func WithContextOK(ctx context.Context, address string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	return client.Do(req)
}
