package nodeadline

import (
	"context"
	"net/http"
	"time"

	"fixtures/deadlinectx/nodeadline/clients"
)

func GetBad(address string) (*http.Response, error) {
	return http.Get(address) // want `http.Get has no deadline`
}

func ZeroClientBad(address string) (*http.Response, error) {
	client := &http.Client{}
	return client.Head(address) // want `no deadline`
}

func RootContextBad(address string) error {
	req, err := http.NewRequestWithContext(context.Background(), http.MethodGet, address, nil) // want `no deadline`
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func fetch(ctx context.Context, address string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func DetachedBad(w http.ResponseWriter, r *http.Request) {
	go fetch(context.WithoutCancel(r.Context()), "http://stats.test") // want `no deadline`
}

func ConstructorBad(address string) (*http.Response, error) {
	return clients.New().Get(address) // want `no deadline`
}

func OptionOK(address string) (*http.Response, error) {
	return clients.New(clients.WithTimeout(time.Second)).Get(address)
}

type Poller struct{ client *http.Client }

func NewPoller() *Poller { return &Poller{client: new(http.Client)} }

func (p *Poller) FieldBad(address string) (*http.Response, error) {
	return p.client.Get(address) // want `no deadline`
}

func InjectedOK(client *http.Client, address string) (*http.Response, error) {
	return client.Get(address)
}

func ConfiguredOK(limit time.Duration, address string) (*http.Response, error) {
	return (&http.Client{Timeout: limit}).Get(address)
}

func HeaderTimeoutOK(address string) (*http.Response, error) {
	client := http.Client{Transport: &http.Transport{ResponseHeaderTimeout: time.Second}}
	return client.Get(address)
}

func OwnTransportOK(transport http.RoundTripper, address string) (*http.Response, error) {
	client := http.Client{Transport: transport}
	return client.Get(address)
}

func BoundedOK(address string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return fetch(ctx, address)
}

func TimerCancelsOK(address string) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer time.AfterFunc(time.Second, cancel).Stop()
	return fetch(ctx, address)
}

type Tracker struct{ Client *http.Client }

func (t *Tracker) Send(address string) (*http.Response, error) {
	return t.Client.Get(address) // want `no deadline`
}

func WiredBad() *Tracker {
	return &Tracker{Client: &http.Client{
		Transport: &http.Transport{IdleConnTimeout: time.Minute},
	}}
}

func MultilineBad(address string) (*http.Response, error) {
	client := &http.Client{
		Transport: &http.Transport{IdleConnTimeout: time.Minute},
	}
	return client.Get(address) // want `no deadline`
}
