// Package paced starts goroutines no faster than something else allows, or only for rare events.
package paced

import (
	"context"
	"net"
	"net/http"
	"os/exec"
	"time"
)

type Store interface {
	Load(key string) error
	Save(key string) error
}

type Mailer interface {
	Send(ctx context.Context, to string) error
}

type Server struct {
	users, orders, stock Store
	mailer               Mailer
}

func (s *Server) SameStoreOK(w http.ResponseWriter, r *http.Request) {
	s.users.Load(r.URL.Path)
	go s.users.Save(r.URL.Path)
}

func (s *Server) OtherDependencyBad(w http.ResponseWriter, r *http.Request) {
	s.users.Load(r.URL.Path)
	go s.mailer.Send(context.Background(), r.URL.Path) // want `can block on Mailer.Send`
}

func (s *Server) AfterSeveralWaitsOK(w http.ResponseWriter, r *http.Request) {
	s.users.Load(r.URL.Path)
	s.stock.Load(r.URL.Path)
	s.orders.Save(r.URL.Path)
	go s.mailer.Send(context.Background(), r.URL.Path)
}

func (s *Server) OnlyAfterAFailureOK(w http.ResponseWriter, r *http.Request) {
	go func() {
		if _, err := time.ParseDuration("1s"); err != nil {
			http.Get("http://alerts/")
		}
	}()
}

func CommandsOK(added, restarted <-chan string, run func(string) error) {
	for {
		select {
		case name := <-added:
			go run(name)
		case name := <-restarted:
			go run(name)
		}
	}
}

func TrafficOnSeveralChannelsBad(reads, writes <-chan string, store Store) {
	for {
		select {
		case key := <-reads:
			go store.Load(key) // want `can block on Store.Load`
		case key := <-writes:
			println(key)
		}
	}
}

type registry struct{ closed bool }

func (r *registry) add(net.Conn) bool { return !r.closed }

func RegisteredConnectionOK(l net.Listener, open *registry, serve func(net.Conn) error) {
	for {
		conn, err := l.Accept()
		if err != nil || !open.add(conn) {
			return
		}
		go serve(conn)
	}
}

type Offer interface {
	Accept() error
}

func SessionsOK(offers <-chan Offer) {
	for offer := range offers {
		go offer.Accept()
	}
}

func ReapsOK(w http.ResponseWriter, r *http.Request) {
	if cmd := exec.Command("hook"); cmd.Start() == nil {
		go cmd.Wait()
	}
}
