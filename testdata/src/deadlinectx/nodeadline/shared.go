package nodeadline

import (
	"context"
	"net/http"
)

type Ledger struct{ client *http.Client }

func NewLedger() *Ledger { return &Ledger{client: &http.Client{}} }

func (l *Ledger) FirstCallBad(address string) (*http.Response, error) {
	return l.client.Get(address) // want `no deadline`
}

func (l *Ledger) SameClientOK(address string) (*http.Response, error) {
	return l.client.Head(address)
}

var StopCheck context.CancelFunc

func PublishedCancelOK(address string) error {
	var ctx context.Context
	ctx, StopCheck = context.WithCancel(context.Background())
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
