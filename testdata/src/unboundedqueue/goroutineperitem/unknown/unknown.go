// Package unknown has goroutines whose one call is to a method that is not known.
package unknown

import (
	"context"
	"net/http"
	"sync"
)

type Session interface {
	Flush() error
	Close() error
}

type Server struct {
	Session Session
	Cache   Cache
	Hooks   Hooks
	Deliver func(context.Context) error
}

func (s *Server) closeOK(http.ResponseWriter, *http.Request) {
	go func() { s.Session.Close() }()
}

func (s *Server) flushBad(http.ResponseWriter, *http.Request) {
	go func() { s.Session.Flush() }() // want `can block on Session.Flush`
}

type Cache interface{ Forget(key string) }

type table map[string]string

func (t table) Forget(key string) { delete(t, key) }

func (s *Server) inMemoryOK(_ http.ResponseWriter, r *http.Request) {
	go s.Cache.Forget(r.Host)
}

type Hooks interface{ Fire(url string) }

type webhooks struct{}

func (webhooks) Fire(url string) { http.Get(url) }

func (s *Server) remoteBad(_ http.ResponseWriter, r *http.Request) {
	go s.Hooks.Fire(r.Host) // want `can block on Hooks.Fire`
}

func (s *Server) farGuessOK(http.ResponseWriter, *http.Request) { s.route() }

func (s *Server) route()  { s.logOut() }
func (s *Server) logOut() { go s.notify() }
func (s *Server) notify() { s.post() }
func (s *Server) post()   { s.Deliver(context.Background()) }

type Job interface{ Run() }

func receivedJobBad(jobs <-chan Job) {
	for job := range jobs {
		go job.Run() // want `can block on the task`
	}
}

func receivedFuncBad(tasks <-chan func(), done func()) {
	for task := range tasks {
		go func() { // want `starts a goroutine`
			defer done()
			task()
		}()
	}
}

func receivedFuncJoinedOK(tasks <-chan func()) {
	for task := range tasks {
		var wg sync.WaitGroup
		wg.Add(1)
		go func() {
			defer wg.Done()
			task()
		}()
		wg.Wait()
	}
}
