package wired

import (
	"database/sql"
	"net/http"

	"fixtures/deadlinectx/background/store"
)

type checker interface{ Healthy() bool }

type probe struct{ backend checker }

func (p probe) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !p.backend.Healthy() { // want `context.Background`
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func InjectedBad(mux *http.ServeMux, db *sql.DB) {
	mux.Handle("/health", probe{backend: &store.Store{DB: db}})
}
