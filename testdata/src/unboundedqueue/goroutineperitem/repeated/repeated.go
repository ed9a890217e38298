// Package repeated has several handlers that lead to one go statement.
package repeated

import (
	"net/http"

	"fixtures/unboundedqueue/goroutineperitem/background"
)

type api struct{ notifier background.Notifier }

func (a *api) reportedOnceBad(http.ResponseWriter, *http.Request) {
	a.notifier.Notify("created") // want `leaves a goroutine`
}

func (a *api) sameCauseOK(http.ResponseWriter, *http.Request) { a.notifier.Notify("deleted") }
