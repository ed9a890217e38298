package acceptloop

import (
	"net"
	"sync/atomic"

	"golang.org/x/net/netutil"
)

type server struct {
	listener net.Listener
	open     atomic.Int32
	handle   func(net.Conn)
}

func (s *server) serveBad() {
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			continue
		}
		s.start(conn)
	}
}

func (s *server) start(conn net.Conn) {
	go s.handle(conn) // want `each connection from Listener.Accept starts a goroutine with no cap`
}

func (s *server) countedOK() error {
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			return err
		}
		if s.open.Add(1) > 500 {
			s.open.Add(-1)
			conn.Close()
			continue
		}
		go func() {
			defer s.open.Add(-1)
			s.handle(conn)
		}()
	}
}

func (s *server) limitedListenerOK() error {
	l := netutil.LimitListener(s.listener, 500)
	for {
		conn, err := l.Accept()
		if err != nil {
			return err
		}
		go s.handle(conn)
	}
}
