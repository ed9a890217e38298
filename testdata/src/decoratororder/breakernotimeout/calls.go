// Package breakernotimeout holds guarded calls with and without a limit.
package breakernotimeout

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/breaker"
)

var circuit = breaker.New(3, 1, time.Minute)

func closed(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func DefaultClientBad(url string) error {
	return circuit.Run(func() error { return closed(http.Get(url)) }) // want `has no timeout`
}

func head(ctx context.Context, client *http.Client, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodHead, url, nil)
	if err != nil {
		return err
	}
	return closed(client.Do(req))
}

func RootContextBad(url string) error {
	return circuit.Run(func() error { return head(context.Background(), http.DefaultClient, url) }) // want `has no timeout`
}

func CallersContextOK(ctx context.Context, url string) error {
	return circuit.Run(func() error { return head(ctx, http.DefaultClient, url) })
}

func InjectedClientOK(client *http.Client, url string) error {
	return circuit.Run(func() error { return head(context.Background(), client, url) })
}

type Prober struct{ client *http.Client }

func NewProber() *Prober { return &Prober{client: &http.Client{}} }

func (p *Prober) FieldBad(url string) error {
	return circuit.Run(func() error { return closed(p.client.Head(url)) }) // want `has no timeout`
}

func ClientTimeoutOK(url string) error {
	client := http.Client{Timeout: time.Second}
	return circuit.Run(func() error { return closed(client.Get(url)) })
}

func OwnTimeoutOK(url string) error {
	return hystrix.Do("probe", func() error { return closed(http.Get(url)) }, nil)
}

func DialTimeoutOK(addr string) error {
	return circuit.Run(func() error {
		conn, err := net.DialTimeout("tcp", addr, time.Second)
		if err != nil {
			return err
		}
		return conn.Close()
	})
}
