// Package user calls a generated client.
package user

import (
	"net/http"

	"fixtures/deadlinectx/httpnocontext/generated"
)

func ThroughGeneratedCodeBad(w http.ResponseWriter, r *http.Request) {
	generated.Client{}.Fetch("image", r.Host, "latest") // want `without a context`
}
