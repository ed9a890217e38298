// Package transport has a lookup that lacks a context only because its request does.
package transport

import (
	"net"
	"net/http"
)

type checked struct{}

func (checked) RoundTrip(req *http.Request) (*http.Response, error) {
	if _, err := net.DefaultResolver.LookupHost(req.Context(), req.Host); err != nil {
		return nil, err
	}
	return http.DefaultTransport.RoundTrip(req)
}

var client = &http.Client{Transport: checked{}, Timeout: 1e9}

func OneFinding(w http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequest(http.MethodGet, "http://hooks/", nil)
	client.Do(req) // want `without a context`
}
