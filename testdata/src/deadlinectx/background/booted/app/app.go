// Package app gets to its handlers several calls after it is started.
package app

import "net/http"

type Store interface{ Load() error }

func Run(store Store) { start(store) }

func start(store Store) { listen(store) }

func listen(store Store) { Route(store) }

func Route(store Store) {
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { store.Load() })
}
