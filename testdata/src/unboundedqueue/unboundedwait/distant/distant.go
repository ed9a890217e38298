// Package distant sends to consumers in another package.
package distant

import (
	"net/http"

	"fixtures/unboundedqueue/unboundedwait/ledger"
)

type api struct{ ledger *ledger.Ledger }

func (a *api) bookkeepingOK(_ http.ResponseWriter, r *http.Request) { a.ledger.Note(r.Host) }

func (a *api) injectedWorkBad(_ http.ResponseWriter, r *http.Request) {
	a.ledger.Render(r.Host) // want `when Ledger.work is slow`
}

func (a *api) reportedOnceBad(_ http.ResponseWriter, r *http.Request) {
	a.ledger.Mail(r.Host) // want `when Ledger.post is slow`
	a.ledger.Mail(r.Referer())
}
