// Package waived has roots that a directive for another linter shows to be chosen.
package waived

import (
	"context"
	"net/http"
)

type Provider interface {
	Exchange(ctx context.Context, code string) (string, error)
}

type Login struct{ provider Provider }

func (l *Login) exchangeOK(code string) (string, error) {
	return l.provider.Exchange(context.Background(), code)
}

func (l *Login) Callback(w http.ResponseWriter, r *http.Request) {
	l.exchangeOK(r.FormValue("code")) //nolint:contextcheck
}

func (l *Login) refreshBad(code string) (string, error) {
	if code == "" {
		return "", nil
	}
	return l.provider.Exchange(context.Background(), code) // want `context.Background`
}

func (l *Login) Refresh(w http.ResponseWriter, r *http.Request) {
	l.refreshBad(r.FormValue("code")) //nolint:errcheck
}
