// Package slowed has producers that wait for a dependency themselves.
package slowed

import (
	"database/sql"
	"net/http"
	"time"
)

type app struct {
	db *sql.DB
}

func (a *app) sameDatabaseOK(http.ResponseWriter, *http.Request) {
	if _, err := a.db.Exec("UPDATE"); err == nil {
		go a.db.Exec("VACUUM")
	}
}

func (a *app) otherBranchBad(_ http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPut {
		a.db.Exec("UPDATE")
	}
	go a.db.Exec("VACUUM") // want `can block on DB.Exec`
}

func (a *app) otherDependencyBad(http.ResponseWriter, *http.Request) {
	a.db.Exec("UPDATE")
	go http.Get("http://hooks.internal") // want `can block on Get`
}

func (a *app) onlyBeforeLoopBad(names <-chan string) {
	a.db.Exec("BEGIN")
	for name := range names {
		go a.db.Exec("DELETE", name) // want `can block on DB.Exec`
	}
}

var hooks = &http.Client{Timeout: 5 * time.Second}

func onlyBriefBad(urls <-chan string) {
	for url := range urls {
		go hooks.Get(url) // want `can block on Client.Get`
	}
}
