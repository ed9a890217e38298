// Package clients calls libraries that the catalog does not list, as a
// service calls its company's own.
package clients

import (
	"context"
	"net/http"

	"github.com/streadway/handy/retry"
	"golang.org/x/oauth2"
)

// Exchange makes its request deep inside a large package, and another that it imports.
func Exchange(ctx context.Context, config *oauth2.Config) (*oauth2.Token, error) {
	return config.Exchange(ctx, "code")
}

// Retried makes its request through a transport from a small package.
func Retried(url string) (*http.Response, error) {
	client := http.Client{Transport: retry.Transport{Next: http.DefaultTransport}}
	return client.Get(url)
}

// Link makes no request.
func Link(config *oauth2.Config) string { return config.AuthCodeURL("state") }
