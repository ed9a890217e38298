package httpnocontext

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"time"
)

func GetBad(ctx context.Context, address string) (int, error) {
	resp, err := http.Get(address) // want `http.Get sends its request without a context`
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	return resp.StatusCode, nil
}

func PostBad(client *http.Client, address string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		resp, err := client.Post(address, "text/plain", r.Body) // want `without a context`
		if err != nil {
			http.Error(w, "no answer", http.StatusBadGateway)
			return
		}
		defer resp.Body.Close()
		io.Copy(w, resp.Body)
	}
}

func PostFormBad(ctx context.Context, client *http.Client, address string, form url.Values) (*http.Response, error) {
	return client.PostForm(address, form) // want `without a context`
}

func NewRequestBad(ctx context.Context, client *http.Client, address string) (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	return client.Do(req) // want `without a context`
}

func DroppedCopyBad(ctx context.Context, client *http.Client, address string) (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	req.WithContext(ctx)
	return client.Do(req) // want `without a context`
}

func LiteralBad(ctx context.Context, client *http.Client, address *url.URL) (*http.Response, error) {
	return client.Do(&http.Request{Method: http.MethodGet, URL: address}) // want `without a context`
}

type doer interface {
	Do(*http.Request) (*http.Response, error)
}

func InterfaceBad(ctx context.Context, client doer, address string) (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	return client.Do(req) // want `without a context`
}

type signer struct {
	next     http.RoundTripper
	tokenURL string
}

func (s signer) RoundTrip(r *http.Request) (*http.Response, error) {
	refresh, err := http.NewRequest(http.MethodPost, s.tokenURL, nil)
	if err != nil {
		return nil, err
	}
	resp, err := s.next.RoundTrip(refresh) // want `without a context`
	if err != nil {
		return nil, err
	}
	resp.Body.Close()
	return s.next.RoundTrip(r)
}

var bounded = &http.Client{Timeout: 5 * time.Second}

func HelperBad(w http.ResponseWriter, r *http.Request) {
	if reach("http://stock.test") != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func reach(address string) error {
	resp, err := bounded.Head(address) // want `without a context`
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func send(ctx context.Context, req *http.Request) (*http.Response, error) {
	return bounded.Do(req.WithContext(ctx))
}

func AttachedLaterOK(ctx context.Context, address string) (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	return send(ctx, req)
}

func AttachedWhenGivenOK(ctx context.Context, address string) (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if ctx != nil {
		req = req.WithContext(ctx)
	}
	return bounded.Do(req)
}

func AttachedInPlaceOK(ctx context.Context, address string) (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	*req = *req.WithContext(ctx)
	return bounded.Do(req)
}

func ClonedOK(r *http.Request) (*http.Response, error) { return bounded.Do(r.Clone(r.Context())) }

func NeverSentOK(ctx context.Context, address string) (string, error) {
	req, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	return req.Host, nil
}

func NoContextAtHandOK(address string) (*http.Response, error) { return bounded.Get(address) }

func DetachedOK(w http.ResponseWriter, r *http.Request) {
	go bounded.Get("http://stats.test")
}
