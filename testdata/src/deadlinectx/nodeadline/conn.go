package nodeadline

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"time"
)

func ReadBad(address string) ([]byte, error) {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return io.ReadAll(conn) // want `no deadline`
}

func DecodeBad(address string, config *tls.Config, reply *string) error {
	conn, err := tls.DialWithDialer(&net.Dialer{Timeout: time.Second}, "tcp", address, config)
	if err != nil {
		return err
	}
	defer conn.Close()
	return json.NewDecoder(conn).Decode(reply) // want `no deadline`
}

func firstLine(r io.Reader) (string, error) { return bufio.NewReader(r).ReadString('\n') }

func HelperReadsBad(address string) (string, error) {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	return firstLine(conn) // want `no deadline`
}

func DeadlineOK(address string) (string, error) {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	conn.SetReadDeadline(time.Now().Add(time.Second))
	return firstLine(conn)
}

func arm(conn net.Conn) { conn.SetDeadline(time.Now().Add(time.Second)) }

func HelperSetsDeadlineOK(address string) (string, error) {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	arm(conn)
	return firstLine(conn)
}

func ClosedWithContextOK(ctx context.Context, address string) (string, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return "", err
	}
	go func() {
		<-ctx.Done()
		conn.Close()
	}()
	return firstLine(conn)
}

func GivenConnectionOK(conn net.Conn) (string, error) { return firstLine(conn) }

func TunnelOK(address string, client io.Writer) error {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = io.Copy(client, conn)
	return err
}

func closeWith(ctx context.Context, c io.Closer) func() bool {
	return context.AfterFunc(ctx, func() { c.Close() })
}

func TiedByHelperOK(ctx context.Context, address string) (string, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return "", err
	}
	defer closeWith(ctx, conn)()
	return firstLine(conn)
}

// There is no fix, since a deadline would outlast the greeting.
func HandsOnBad(address string) (net.Conn, error) {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return nil, err
	}
	_, err = firstLine(conn) // want `no deadline`
	return conn, err
}
