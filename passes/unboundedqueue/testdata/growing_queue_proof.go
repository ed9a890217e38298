package example

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

func observe(*testing.T) string {
	var outbox Outbox
	for range 5000 {
		outbox.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/?to=ada", nil))
	}
	return fmt.Sprintf("the backlog is %d", len(outbox.Take()))
}
