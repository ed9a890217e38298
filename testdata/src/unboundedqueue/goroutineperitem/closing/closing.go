// Package closing has goroutines whose one call is to a method that is not known.
package closing

import "net/http"

type Session interface {
	Flush() error
	Close() error
}

type Server struct{ Session Session }

func (s *Server) closeOK(http.ResponseWriter, *http.Request) {
	go func() { s.Session.Close() }()
}

func (s *Server) flushBad(http.ResponseWriter, *http.Request) {
	go func() { s.Session.Flush() }() // want `can block on Session.Flush`
}
