package abandonedwork

import (
	"io"
	"net"
	"time"
)

func DatagramBad(conn *net.UDPConn) error {
	done := make(chan error, 1)
	go func() {
		_, _, err := conn.ReadFromUDP(make([]byte, 512))
		done <- err
	}()
	select { // want `only stops the waiting`
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errSlow
	}
}

func DatagramDeadlineOK(conn *net.UDPConn) error {
	done := make(chan error, 1)
	go func() {
		conn.SetReadDeadline(time.Now().Add(time.Second))
		_, _, err := conn.ReadFromUDP(make([]byte, 512))
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errSlow
	}
}

type Link struct{ conn net.Conn }

func (l *Link) connect(address string) error {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return err
	}
	l.conn = conn
	return nil
}

func (l *Link) disconnect() { l.conn.Close() }

func drain(r io.Reader, done chan<- error) {
	_, err := io.ReadAll(r)
	done <- err
}

func (l *Link) DisconnectsOK(address string) error {
	if err := l.connect(address); err != nil {
		return err
	}
	defer l.disconnect()
	done := make(chan error, 1)
	go drain(l.conn, done)
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errSlow
	}
}
