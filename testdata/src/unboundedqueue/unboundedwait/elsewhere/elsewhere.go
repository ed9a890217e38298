// Package elsewhere waits on channels whose other end is quick, or out of sight.
package elsewhere

import (
	"net/http"
	"sync"

	"fixtures/unboundedqueue/unboundedwait/elsewhere/bus"
)

type Server struct {
	bus          *bus.Bus
	saves, calls chan string
	running      sync.WaitGroup
}

func (s *Server) OtherPackagesChannelOK(w http.ResponseWriter, r *http.Request) {
	s.bus.Lookups <- r.URL.Path
}

func (s *Server) Saves() <-chan string { return s.saves }

func (s *Server) HandedOutOK(w http.ResponseWriter, r *http.Request) { s.saves <- r.URL.Path }

func (s *Server) Dispatch() {
	for range s.calls {
		s.running.Add(1)
		go s.running.Done()
	}
}

func (s *Server) OnlyStartsGoroutinesOK(w http.ResponseWriter, r *http.Request) {
	s.calls <- r.URL.Path
}

type status struct{ healthy bool }

var current = make(chan status, 1)

func init() { current <- status{} }

func LockAroundAValueOK(w http.ResponseWriter, r *http.Request) {
	s := <-current
	current <- s
}
