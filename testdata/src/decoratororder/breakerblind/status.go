package breakerblind

import (
	"fmt"
	"net/http"
	"time"

	"github.com/sony/gobreaker/v2"
)

var (
	client    = &http.Client{Timeout: time.Second}
	responses = gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{})
)

func StatusAfterwardsBad(req *http.Request) error {
	resp, err := responses.Execute(func() (*http.Response, error) { return client.Do(req) }) // want `5xx`
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return fmt.Errorf("status %d", resp.StatusCode)
	}
	return nil
}

func CapturedResponseBad(req *http.Request) error {
	var resp *http.Response
	err := circuit.Run(func() (err error) { // want `5xx`
		resp, err = client.Do(req)
		return err
	})
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("status %d", resp.StatusCode)
	}
	return nil
}

func StatusInsideOK(req *http.Request) error {
	resp, err := responses.Execute(func() (*http.Response, error) {
		resp, err := client.Do(req)
		if err == nil && resp.StatusCode >= 500 {
			resp.Body.Close()
			return nil, fmt.Errorf("status %d", resp.StatusCode)
		}
		return resp, err
	})
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("status %d", resp.StatusCode)
	}
	return nil
}

// Only a client error is looked for afterwards.
func NotFoundAfterwardsOK(req *http.Request) error {
	resp, err := responses.Execute(func() (*http.Response, error) { return client.Do(req) })
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusNotFound {
		return fmt.Errorf("no %s", req.URL)
	}
	return nil
}

type guardedTransport struct{ next http.RoundTripper }

func (t guardedTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	return responses.Execute(func() (*http.Response, error) { return t.next.RoundTrip(req) })
}

var guardedClient = &http.Client{Transport: guardedTransport{http.DefaultTransport}, Timeout: time.Second}

func TransportBad(req *http.Request) error {
	resp, err := guardedClient.Do(req) // want `5xx`
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return fmt.Errorf("status %d", resp.StatusCode)
	}
	return nil
}

func AssertedResponseBad(req *http.Request) error {
	reply, err := untyped.Execute(func() (any, error) { return client.Do(req) }) // want `5xx`
	if err != nil {
		return err
	}
	resp := reply.(*http.Response)
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return fmt.Errorf("status %d", resp.StatusCode)
	}
	return nil
}

var untyped = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{})
