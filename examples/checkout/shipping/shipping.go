// Package shipping is the client of the shipping service.
package shipping

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/timeout"
)

// A Client calls the shipping service.
type Client struct {
	base    string
	http    *http.Client
	breaker circuitbreaker.CircuitBreaker[int]
	limit   timeout.Timeout[int]
}

// NewClient returns a client of the service at base.
func NewClient(base string) *Client {
	return &Client{
		base:    base,
		http:    &http.Client{Timeout: 10 * time.Second},
		breaker: circuitbreaker.NewBuilder[int]().WithFailureThreshold(20).Build(),
		limit:   timeout.New[int](time.Second),
	}
}

// Quote returns the price of a delivery, in cents.
func (c *Client) Quote(ctx context.Context, postcode string) (int, error) {
	for attempt := 1; ; attempt++ {
		cents, err := failsafe.With[int](c.limit, c.breaker).Get(func() (int, error) {
			return c.requestQuote(ctx, postcode)
		})
		if err == nil || attempt == 3 {
			return cents, err
		}
		select {
		case <-time.After(50 * time.Millisecond):
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

func (c *Client) requestQuote(ctx context.Context, postcode string) (int, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/quotes/"+url.PathEscape(postcode), nil)
	if err != nil {
		return 0, err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return 0, err
	}
	return decode[int](resp)
}

// Track returns where a parcel is.
func (c *Client) Track(ctx context.Context, parcel string) (string, error) {
	resp, err := c.http.Get(c.base + "/parcels/" + url.PathEscape(parcel))
	if err != nil {
		return "", err
	}
	return decode[string](resp)
}

func decode[T any](resp *http.Response) (T, error) {
	defer resp.Body.Close()
	var value T
	if resp.StatusCode != http.StatusOK {
		return value, fmt.Errorf("shipping answered %s", resp.Status)
	}
	err := json.NewDecoder(resp.Body).Decode(&value)
	return value, err
}
