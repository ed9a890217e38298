// Package replied has waits whose fix is safe only before the reply.
package replied

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
)

var jobs = make(chan string, 8)

func beforeReplyBad(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if r.ParseForm() != nil {
		http.Error(w, "bad form", http.StatusBadRequest)
		return
	}
	jobs <- r.URL.Path // want `beforeReplyBad .* cannot give up`
	w.WriteHeader(http.StatusAccepted)
}

func afterStatusBad(w http.ResponseWriter, r *http.Request) {
	w.WriteHeader(http.StatusAccepted)
	jobs <- r.URL.Path // want `cannot give up`
}

func afterPrintBad(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintln(w, "queued")
	jobs <- r.URL.Path // want `cannot give up`
}

func afterEncoderBad(w http.ResponseWriter, r *http.Request) {
	json.NewEncoder(w).Encode("queued")
	jobs <- r.URL.Path // want `cannot give up`
}

func afterCallersReplyBad(w http.ResponseWriter, r *http.Request) {
	w.WriteHeader(http.StatusAccepted)
	submit(r.Context(), r.URL.Path)
}

func submit(ctx context.Context, job string) error {
	jobs <- job // want `cannot give up`
	return nil
}
